from django.urls import include, path

from .views import entering, previewing, showing

app_name = "datasets"
_pages = [
    path("", showing.dataset_list, name="list"),
    path("upload/", entering.upload, name="upload"),
    path("paste/", entering.paste, name="paste"),
    path("type/", entering.type_in, name="type"),
    path("counts/", entering.counts, name="counts"),
    path("preview/<int:upload_id>/", previewing.preview, name="preview"),
    path("<int:dataset_id>/", showing.detail, name="detail"),
    path("<int:dataset_id>/edit/", showing.edit, name="edit"),
    path("<int:dataset_id>/share/", showing.share, name="share"),
    path("<int:dataset_id>/delete/", showing.delete, name="delete"),
    path("<int:dataset_id>/download.<str:format>", showing.download, name="download"),
]
urlpatterns = [path("courses/<int:course_id>/datasets/", include(_pages))]
