"""Cases in which a wrong guess of the columns would give a wrong answer with no message."""

import pytest

from core.limits import InputError
from gui.files.table_request import Request
from gui.files.tables import table_from_text, to_dataset


def read(rows, **request):
    return to_dataset(table_from_text("\n".join(rows.split(" / "))), Request(**request))


@pytest.mark.parametrize(
    ("rows", "request_", "features", "labels"),
    [
        ("x,y / 1,0 / 2,0 / 3,0", {"positive": "1"}, ("x",), [0, 0, 0]),
        ("y,dose,male / 0,1.5,1 / 1,2.5,1 / 1,3,0", {}, ("dose", "male"), [0, 1, 1]),
        ("x,y,c / 0,0,1 / 0,1,0 / 1,0,0 / 1,1,1", {"asks": False}, ("x", "y"), [1, 0, 0, 1]),
        ("N,P,y / 30.5,4,0 / 10,7,1 / 20,5,1", {}, ("N", "P"), [0, 1, 1]),
        ("n,dose,y / 1,4,0 / 2,7,1 / 3,5,1", {}, ("dose",), [0, 1, 1]),
        ("x,y / 1,0. / 2,1e0 / 3,1.", {"positive": "1"}, ("x",), [0, 1, 1]),
        ("x,k / 1,M / 2,B / 3,missing / 4,B", {"positive": "M"}, ("x",), [1, 0, 0]),
    ],
)
def test_the_columns_are_the_ones_meant(rows, request_, features, labels):
    data = read(rows, **request_)
    assert (data.feature_names, data.y.tolist()) == (features, labels)


@pytest.mark.parametrize(
    ("rows", "request_", "cause"),
    [
        ("x,y / 1,0 / 2,0 / 3,1 / 4,0", {"positive": "2"}, 'not "2"'),
        ("dose,male,y / 1.5,0,0 / 2.5,1,1 / 3,1,2 / 4,0,2", {}, "--positive"),
        ("a,b,y / 1,2,0 / 2,n.d.,1 / 3,n.d.,0 / 4,n.d.,1 / 5,3,1", {}, '"b" holds numbers mixed with text'),
        ("a,b,y / 1,1.3 kg,0 / 2,2 kg,1 / 3,4 kg,0", {}, '"b" holds numbers mixed with text'),
    ],
)
def test_doubt_is_refused(rows, request_, cause):
    with pytest.raises(InputError, match=cause):
        read(rows, **request_)
