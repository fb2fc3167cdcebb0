"""Staff's view of submissions: overrides, appeals, regrades and paper exams."""
