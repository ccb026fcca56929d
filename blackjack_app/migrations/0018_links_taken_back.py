from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("blackjack_app", "0017_forget_outdated_figures"),
    ]

    operations = [
        migrations.AddField(
            model_name="wager",
            name="link_taken_back_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
    ]
