from datetime import timedelta

from django.utils import timezone

from blackjack_app.models import DrillAnswer, LessonCheck, Mastery, Player
from blackjack_app.training.course.presenters.next_step import next_step
from blackjack_app.training.drills.queries.choosing import progress_of
from blackjack_app.training.drills.queries.mastery import Standing, memories_of, reviewed


def drill(visitor, cell, move):
    return visitor.get(f"/practice/?cell={cell}").move(move)


def finish_the_course():
    player = Player.objects.get()
    LessonCheck.objects.create(
        player=player,
        lesson=LessonCheck.Lesson.FINAL,
        options={},
        questions=[],
        is_passed=True,
        started_at=timezone.now(),
        finished_at=timezone.now(),
    )


def marked(visitor):
    cells = visitor.get("/learn/").page.select(".map a:not([data-standing=new])")
    return {cell["id"]: cell["data-standing"] for cell in cells}


def test_drills_and_real_hands_mark_the_map_and_a_cell_leads_to_its_drill(guest):
    drill(guest, "pair-8-6", "split")
    drill(guest, "soft-18-9", "stand")
    drill(guest, "soft-18-9", "hit")
    guest.sit_solo().deal("5 T 3 7").move("stand")

    assert marked(guest) == {"pair-8-6": "known", "soft-18-9": "learning", "hard-8-10": "missed"}
    assert guest.get(guest.values("#soft-17-3", "href")[0]).values("#drill", "data-cell") == ["soft-17-3"]


def test_answers_from_before_the_map_count_and_none_counts_twice(guest):
    guest.sit_solo().deal("5 T 3 7").move("stand")
    for move in ("stand", "hit", "hit"):
        drill(guest, "hard-8-10", move)
    player = Player.objects.get()
    kept = memories_of(player, "casino")

    Mastery.objects.all().delete()

    assert memories_of(player, "casino") == kept != {}
    assert memories_of(player, "party") == {}


def test_a_cell_that_takes_three_cards_can_be_put_right(guest):
    for move in ("hit", "stand"):
        drill(guest, "hard-21-6&game=party", move)

    assert guest.get("/learn/?game=party").values("#hard-21-6", "data-standing") == ["learning"]


def test_a_hinted_move_shows_nothing_known(guest):
    guest.sit_solo().deal("T 7 T T").press("#hint").move("stand")

    assert marked(guest) == {}


def test_a_newcomers_next_step_takes_no_query(db, django_assert_num_queries):
    with django_assert_num_queries(0):
        step = next_step(None, now=timezone.now())

    assert (step.title, step.url) == ("Learn to play", "/learn/first-hand/")


def test_a_known_cell_falls_due_and_becomes_the_next_step(guest, django_assert_max_num_queries):
    drill(guest, "pair-8-6", "split")
    finish_the_course()
    player, now = Player.objects.get(), timezone.now()

    with django_assert_max_num_queries(5):
        assert next_step(player, now=now).kind == "daily"
    assert next_step(player, now=now + timedelta(days=30)).title == "Review 1 hand"


def next_steps(visitor):
    return {visitor.get(path).values("#next-step", "data-step")[0] for path in ("/", "/learn/")}


def test_one_real_hand_leaves_a_newcomer_with_the_first_lesson(guest):
    guest.sit_solo().deal("5 T 3 7").move("stand")

    assert next_steps(guest) == {"start"}


def test_one_drill_answer_leaves_a_newcomer_with_the_first_lesson(guest):
    drill(guest, "hard-8-10", "stand")
    DrillAnswer.objects.update(answered_at=timezone.now() - timedelta(days=1))
    Mastery.objects.all().delete()

    assert next_steps(guest) == {"start"}


def test_the_lobby_counts_answers_from_before_the_map(guest):
    drill(guest, "hard-8-10", "stand")
    finish_the_course()
    DrillAnswer.objects.update(answered_at=timezone.now() - timedelta(days=1))
    Mastery.objects.all().delete()

    assert next_steps(guest) == {"due"}


def test_a_review_is_of_the_game_whose_cells_are_due(guest):
    drill(guest, "pair-8-6", "split")
    finish_the_course()
    guest.sit_solo("party").deal("T 7 T T").move("stand")

    guest.get(next_step(Player.objects.get(), now=timezone.now() + timedelta(days=30)).url)

    assert guest.text("#rules-label").startswith("Rules: Casino")


def test_a_cell_that_is_got_right_every_morning_and_evening_becomes_known():
    start = timezone.now()
    memory = reviewed(None, is_right=False, at=start)

    for half_days in range(1, 29):
        memory = reviewed(memory, is_right=True, at=(now := start + half_days * timedelta(hours=12)))

    assert memory.standing(now) is Standing.KNOWN


def test_a_mistake_with_three_cards_is_put_right_with_three_cards(guest):
    guest.sit_solo().deal("5 T 3 7 4").move("hit").move("stand")
    assert marked(guest)["hard-12-10"] == "missed"

    guest.get("/practice/").move("hit")

    assert marked(guest)["hard-12-10"] == "learning"


def test_a_cell_is_known_only_under_rules_with_the_same_move(guest):
    drill(guest, "hard-11-1&decks=2", "double")
    drill(guest, "hard-11-6&decks=2", "double")

    assert guest.get("/learn/?decks=6").values("#hard-11-1, #hard-11-6", "data-standing") == ["known", "new"]
    assert guest.get("/learn/?decks=2").values("#hard-11-1", "data-standing") == ["known"]


def test_a_review_asks_the_due_hand_under_the_rules_that_it_was_missed_under(guest):
    drill(guest, "hard-11-1&decks=1", "hit")
    finish_the_course()
    DrillAnswer.objects.update(answered_at=timezone.now() - timedelta(days=1))
    Mastery.objects.all().delete()
    (address,) = guest.get("/").values("#next-step", "href")

    assert {guest.get(address).values("#drill", "data-cell")[0] for _try in range(8)} == {"hard-11-1"}
    assert "Double was the best move" in guest.move("double").text()


def test_a_right_answer_that_a_release_stored_without_its_move_still_counts(guest):
    drill(guest, "pair-8-6", "split")
    answer = DrillAnswer.objects.get()
    del answer.question["cell_move"]
    answer.save()
    Mastery.objects.all().delete()

    assert marked(guest) == {"pair-8-6": "known"}


def test_the_map_and_the_drill_give_no_daily_answer_away(guest):
    guest.get("/daily/")
    for _hand in range(9):
        guest.move("hit")

    assert marked(guest) == {}
    assert progress_of(Player.objects.get(), "strategy").overall.asked == 0
    guest.get("/daily/").move("hit")
    assert len(marked(guest)) == progress_of(Player.objects.get(), "strategy").overall.asked == 10
