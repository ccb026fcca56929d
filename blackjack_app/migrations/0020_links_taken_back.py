from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("blackjack_app", "0013_fill_starting_chips"),
    ]

    operations = [
        migrations.AddField(
            model_name="wager",
            name="link_taken_back_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
    ]
