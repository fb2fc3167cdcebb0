from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from bayeslab.accounts import links
from bayeslab.accounts.forms import AccountForm
from bayeslab.accounts.models import User

admin.site.site_header = admin.site.site_title = "BayesLab admin"
admin.site.index_title = "Site"
admin.site.enable_nav_sidebar = False
admin.site.unregister(Group)


@admin.register(User)
class UserAdmin(admin.ModelAdmin):
    """An admin never sees or types anyone's password: its owner chooses it at a one-time link."""

    form = AccountForm
    fields = ["username", "name", "email", "is_instructor", "is_superuser", "is_active"]
    list_display = ["username", "name", "email", "is_instructor", "is_admin", "is_active", "last_login"]
    list_filter = ["is_instructor", "is_superuser", "is_active", "self_registered"]
    search_fields = ["username", "name", "email"]
    ordering = ["username"]
    actions = ["show_links", "email_links"]

    @admin.display(description="admin", boolean=True, ordering="is_superuser")
    def is_admin(self, user: User) -> bool:
        return user.is_superuser

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "is_superuser":
            options.update(label="Admin", help_text="May manage accounts, and see and change every course.")
        return super().formfield_for_dbfield(db_field, request, **options)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"is_instructor": True}

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        # So that a site always keeps one admin.
        return ["is_superuser", "is_active"] if obj == request.user else []

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser
        if not change:
            obj.set_unusable_password()
        obj.save()
        if not change:
            self.show_links(request, User.objects.filter(pk=obj.pk))

    @admin.action(description="Show a link for choosing a password")
    def show_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        assert isinstance(request.user, User)
        for user in users:
            url = links.setup_url(links.site_url(request), user, request.user)
            text = 'Give {0} this link. It works once, for {1} days: <a href="{2}">{2}</a>'
            self.message_user(request, format_html(text, user, links.SETUP_LIFE.days, url))

    @admin.action(description="Email a link for choosing a password")
    def email_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        assert isinstance(request.user, User)
        if links.can_email():
            return redirect(links.send_links(users, request.user, links.site_url(request)))
        self.message_user(request, "No mail server is set. Show the links instead.", messages.ERROR)
        return None
