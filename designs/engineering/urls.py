from django.urls import include, path

from designs.engineering import gm_views, launch_views, list_views, step_views, views

_project = [
    path("", views.project, name="project"),
    path("news/", views.poll, name="project-news"),
    path("ship/", views.ship, name="project-ship"),
    path("steps/<slug:name>/", step_views.step, name="project-step"),
    path("entries/<int:number>/launch/", launch_views.launch, name="project-launch"),
    path("ruling/", gm_views.rule_on_wild_die, name="project-ruling"),
    path("undo/", gm_views.undo, name="project-undo"),
    path("flaws/", gm_views.edit_flaws, name="project-flaws"),
    path("reveal/", gm_views.reveal, name="project-reveal"),
    path("rules/", gm_views.update_rules, name="project-rules"),
    path("settings/", gm_views.settings, name="project-settings"),
    path("delete/", gm_views.delete, name="project-delete"),
]
urlpatterns = [
    path(
        "purses/<uuid:purse_id>/entries/<uuid:key>/approve-step/", step_views.approve_step, name="entry-approve-project"
    ),
    path("projects/", list_views.my_projects, name="my-projects"),
    path("projects/<uuid:project_id>/", include(_project)),
    path("ships/<uuid:design_id>/engineering/", list_views.ship_projects, name="ship-projects"),
    path("campaigns/<uuid:campaign_id>/projects/", list_views.campaign_project_list, name="campaign-projects"),
]
