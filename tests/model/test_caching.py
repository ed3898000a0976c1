import pytest

from mansion.caching import Store, clear_caches, hashed, recent


def test_recent_remembers_the_few_last_used_by_value():
    asked = []

    @recent(2)
    def total(values):
        asked.append(values)
        return sum(values)

    assert [total(values) for values in ([1], [1, 1], [1], [3], [1], [1, 1])] == [1, 2, 1, 3, 1, 2]
    assert asked == [[1], [1, 1], [3], [1, 1]]


@pytest.mark.parametrize("memory", [recent(2), hashed(2)])
def test_every_memory_can_be_emptied(memory):
    made = memory(lambda key: object())
    first = made("key")
    assert made("key") is first
    clear_caches()
    assert made("key") is not first


def test_a_store_forgets_what_was_used_longest_ago():
    store = Store(4, len)
    for key in "abac":
        store.get(key, lambda: "xx")
    assert [store.get(key, lambda: "") for key in "abc"] == ["xx", "", "xx"]
    store.clear()
    assert [store.get("a", lambda: "full"), store.get("a", lambda: "")] == ["full", "full"]


def test_a_store_answers_many_in_the_order_asked():
    store = Store(10, len)
    store.get("b", lambda: "known")
    found = store.many("abca", lambda keys: [key.upper() for key in keys])
    assert [*found.items()] == [("a", "A"), ("b", "known"), ("c", "C")]
