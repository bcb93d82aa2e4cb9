import pytest
from random_user import RandomUser


@pytest.mark.parametrize("seed", range(6))
def test_no_move_raises_warns_or_shows_a_wrong_number(qapp, qtbot, tmp_path, seed):
    user = RandomUser(seed, tmp_path)
    user.play(250)
    assert len(user.log) == 250
