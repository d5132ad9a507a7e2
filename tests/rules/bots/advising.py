from random import Random


def following(advise, hard, questions):
    """A bot that checks each piece of advice and plays it. What it is asked goes into `questions`."""

    def advised(view, rng):
        seed = rng.random()
        advice = advise(view, Random(seed))
        assert advice.command == hard(view, Random(seed))
        assert len(advice.reason) <= 75, advice.reason
        questions.add(view.scene.pending.question)
        return advice.command

    return advised
