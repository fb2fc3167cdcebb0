"""Gradebook exports as each LMS writes them, and importing a roster without its pages."""

from bayeslab.courses.roster.applying import import_roster
from bayeslab.courses.roster.reading import read_roster

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (881),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Ångström, Simulated",501,00123,sim1,Tue 10,EX,
"Two, Simulated",502,00124,sim2,Wed 14,N/A,80
"Student, Test",999,,6f1e0c,Tue 10 and Wed 14,,
"""
MOODLE = """"First name",Surname,"ID number",Institution,Department,"Email address","Quiz: One (Real)"
Simulated,One,00123,,,sim1@example.edu,-
Simulated,Two,,,,sim2@example.edu,8.00
"""
BLACKBOARD = (
    '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Quiz [Total Pts: 20 Score] |167"\r\n'
    '"Ångström"\t"Simulated"\t"sim1"\t"00123"\t""\r\n'
    '"Owner_PreviewUser"\t"Simulated"\t"owner_previewuser"\t""\t""\r\n'
)


def load(course, text, **options):
    return import_roster(course, read_roster(text).members, **options)
