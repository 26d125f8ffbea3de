import numpy as np
import pytest

from games.engine import network
from games.engine.training import learning, selfplay
from games.engine.training.__main__ import main


def train(folder, rounds, *more):
    main([str(folder), "--players=2", f"--rounds={rounds}", "--games=10", *more])
    return np.load(folder / "2.npy")


def test_a_run_that_is_resumed_ends_as_an_unbroken_one_and_the_seed_matters(tmp_path):
    halfway = train(tmp_path / "broken", 2)
    unbroken = train(tmp_path / "unbroken", 4)
    assert np.array_equal(train(tmp_path / "broken", 4), unbroken)
    assert not np.array_equal(halfway, unbroken)
    assert not np.array_equal(train(tmp_path / "other", 2, "--seed=2"), halfway)


def test_a_checkpoint_is_not_resumed_under_another_seed(tmp_path, capsys):
    train(tmp_path, 1)
    with pytest.raises(SystemExit):
        train(tmp_path, 2, "--seed=2")
    assert "was begun with --seed 1" in capsys.readouterr().err


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_slopes_are_those_of_the_loss(seats):
    weights = learning.untrained(seats, 1)
    states, targets = selfplay.games(weights, seats, 1, 0.8, "a game")
    assert targets[:, :seats].sum(axis=1) == pytest.approx(1, abs=1e-5)

    def loss_and_slopes(table):
        net = network.network_of(table)
        errors, slopes = network.blank_rows(len(net.sums)), network.blank_rows(len(table))
        batch = np.arange(0, len(states), 5)
        return learning.add_slopes(net, states, targets, batch, errors, slopes), slopes

    slopes = loss_and_slopes(weights)[1]
    first_dense = network.bias_row(len(weights), seats, 0)
    for rows in (slice(first_dense), slice(first_dense, None)):
        step = np.zeros_like(weights)
        step[rows] = 1e-3 * slopes[rows] / np.linalg.norm(slopes[rows])
        rise = loss_and_slopes(weights + step)[0] - loss_and_slopes(weights - step)[0]
        assert rise / 2 == pytest.approx((step * slopes).sum(), rel=0.05)
