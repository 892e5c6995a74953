from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from shipyard.accounts.models import SiteSettings, User
from shipyard.accounts.passwords import reset_path


class AccountForm(UserChangeForm):  # type: ignore[type-arg]
    def clean(self) -> dict[str, Any] | None:
        # Locked until the admin's view commits, so that two admins can't both step down.
        admins = User.objects.admins().select_for_update().order_by("pk")
        if list(admins) == [self.instance]:
            for flag in ("is_active", "is_staff", "is_superuser"):
                if not self.cleaned_data.get(flag):
                    self.add_error(flag, "This is the site's only admin. Make someone else an admin first.")
        return super().clean()


@admin.register(User)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    form = AccountForm
    change_form_template = "admin/user_form.html"
    list_display = ("username", "email", "is_active", "is_staff", "date_joined", "last_login")
    fieldsets = (
        (None, {"fields": ("username", "email", "password")}),
        ("Permissions", {"fields": ("is_active", "is_staff", "is_superuser", "groups", "user_permissions")}),
        ("Dates", {"fields": ("last_login", "date_joined")}),
    )
    readonly_fields = ("last_login", "date_joined")
    # Django's two-box picker fails screen readers.
    filter_horizontal = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(guest_key=None)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # A plain delete would take ships and fleets that the user's campaigns still use.
        return False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.reset_link))
        return [path("<int:user_id>/reset-link/", view, name="accounts_user_reset_link"), *super().get_urls()]

    def reset_link(self, request: HttpRequest, user_id: int) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        account = get_object_or_404(self.get_queryset(request), pk=user_id, is_active=True)
        self.log_change(request, account, "Made a password reset link.")
        context = {
            **self.admin_site.each_context(request),
            "title": f"Password reset link for {account}",
            "account": account,
            "link": request.build_absolute_uri(reset_path(account)),
        }
        return render(request, "admin/user_reset_link.html", context)


admin.site.unregister(Group)
admin.site.register(Group, GroupAdmin, filter_horizontal=())


@admin.register(SiteSettings)
class SiteSettingsAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Goes straight to the one row, whether or not it has been stored yet."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: SiteSettings | None = None) -> bool:
        return False

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> SiteSettings | None:
        return SiteSettings.current() if object_id == str(SiteSettings.SINGLETON_ID) else None

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return redirect("admin:accounts_sitesettings_change", SiteSettings.SINGLETON_ID)
