from django.urls import path

from .views import arriving, course, handshake, platforms

app_name = "lms"
urlpatterns = [
    path("lti/keys/", handshake.keys, name="keys"),
    path("lti/login/", handshake.login, name="login"),
    path("lti/onward/<slug:state>/", handshake.onward, name="onward"),
    path("lti/launch/", handshake.launch, name="launch"),
    path("lti/enter/<slug:state>/", handshake.enter, name="enter"),
    path("lti/arrive/<slug:state>/", arriving.arrive, name="arrive"),
    path("lti/window/<slug:state>/", handshake.window, name="window"),
    path("platforms/", platforms.index, name="platforms"),
    path("platforms/new/", platforms.edit, name="new_platform"),
    path("platforms/<int:platform_id>/", platforms.edit, name="platform"),
    path("courses/<int:course_id>/lms/", course.overview, name="course"),
    path("courses/<int:course_id>/lms/resend/", course.resend, name="resend"),
    path("courses/<int:course_id>/lms/sync/", course.sync, name="sync"),
    path("courses/<int:course_id>/lms/disconnect/", course.disconnect, name="disconnect"),
]
