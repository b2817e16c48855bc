from dataclasses import replace

import pandas as pd
import pytest

from analytics.forecast.constants import CHOSEN
from analytics.forecast.tuning import Tuner, changed, main, trials


@pytest.fixture(scope="module")
def tuner(history):
    return Tuner(history)


def test_a_bad_value_is_shown_to_be_bad(tuner):
    trial = tuner.try_constant(changed(CHOSEN, "winner.sharpen", 4), "winner.sharpen")
    assert trial.changes[3.95] < 0 < trial.changes[4.05]
    assert str(trial).endswith("3.95 is better")


def test_a_search_ends_where_every_constant_stands(tuner):
    tried = list(trials(tuner, ["blend.line_weight", "blend.model_weight"], search=True))
    assert [each.better for each in tried[-2:]] == [None, None]
    assert {each.name for each in tried[-2:]} == {"blend.line_weight", "blend.model_weight"}


def test_bouts_from_2022_on_play_no_part(tuner, history):
    later = history.bouts["date"] >= pd.Timestamp("2022-01-01")
    rigged = replace(
        history, bouts=history.bouts.assign(outcome=history.bouts["outcome"].mask(later, "first"))
    )
    assert Tuner(rigged).loss(CHOSEN, "between_rounds") == tuner.loss(CHOSEN, "between_rounds")


def test_the_script_prints_a_line_for_each_constant(history_dir, capsys):
    main([str(history_dir), "--odds", str(history_dir / "ufc-master.csv"), "--only", "debut"])
    names = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert names == ["Constant", "blend.debut_line_weight", "blend.debut_model_weight"]
