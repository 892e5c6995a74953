from django.urls import include, path

from designs.engineering import gm_views, launching, list_views, step_views, views

_project = [
    path("", views.project, name="project"),
    path("news/", views.news, name="project-news"),
    path("ship/", views.ship, name="project-ship"),
    path("steps/<slug:name>/", step_views.step, name="project-step"),
    path("entries/<int:number>/launch/", launching.launch, name="project-launch"),
    path("ruling/", gm_views.rule, name="project-ruling"),
    path("undo/", gm_views.undo, name="project-undo"),
    path("flaws/", gm_views.flaws, name="project-flaws"),
    path("reveal/", gm_views.reveal, name="project-reveal"),
    path("rules/", gm_views.take_rules, name="project-rules"),
    path("settings/", gm_views.settings, name="project-settings"),
    path("delete/", gm_views.delete, name="project-delete"),
]
urlpatterns = [
    path("projects/", list_views.mine, name="my-projects"),
    path("projects/<uuid:project_id>/", include(_project)),
    path("ships/<uuid:design_id>/engineering/", list_views.of_ship, name="ship-projects"),
    path("campaigns/<uuid:campaign_id>/projects/", list_views.of_campaign, name="campaign-projects"),
]
