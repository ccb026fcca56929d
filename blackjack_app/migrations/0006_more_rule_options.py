from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("blackjack_app", "0005_learning"),
    ]

    operations = [
        migrations.AddField(
            model_name="gamesession",
            name="charlie",
            field=models.PositiveSmallIntegerField(default=0, verbose_name="Charlie"),
        ),
        migrations.AddField(
            model_name="gamesession",
            name="early_surrender",
            field=models.CharField(default="none", max_length=4, verbose_name="early surrender"),
        ),
        migrations.AddField(
            model_name="gamesession",
            name="original_bets_only",
            field=models.BooleanField(
                default=False, verbose_name="dealer’s blackjack takes original bets only"
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="charlie",
            field=models.PositiveSmallIntegerField(default=0, verbose_name="Charlie"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="early_surrender",
            field=models.CharField(default="none", max_length=4, verbose_name="early surrender"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="original_bets_only",
            field=models.BooleanField(
                default=False, verbose_name="dealer’s blackjack takes original bets only"
            ),
        ),
    ]
