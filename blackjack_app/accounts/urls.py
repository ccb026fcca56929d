from django.urls import path

from .views import account, login, password_reset

urlpatterns = [
    path("", account.account, name="account"),
    path("face/", account.choose_face, name="face"),
    path("signup/", login.sign_up, name="signup"),
    path("login/", login.LoginView.as_view(), name="login"),
    path("logout/", login.LogoutView.as_view(), name="logout"),
    path("password/", account.PasswordChangeView.as_view(), name="password-change"),
    path("email/", account.change_email, name="email-change"),
    path("close/", account.close, name="account-close"),
    path("reset/", password_reset.RequestView.as_view(), name="password-reset"),
    path("reset/<uidb64>/<token>/", password_reset.ConfirmView.as_view(), name="password-reset-confirm"),
    path("refill/", account.refill, name="refill"),
]
