from turfwar_tui.drawing.memo import Memo


def test_each_slot_is_made_again_only_when_its_inputs_differ():
    memo, made = Memo(), []

    def total(numbers):
        made.append(numbers)
        return sum(numbers)

    asked = [("a", [1, 2]), ("b", [5]), ("a", [1, 2]), ("a", [4]), ("b", [5])]
    assert [memo.of(slot, total, numbers) for slot, numbers in asked] == [3, 5, 3, 4, 5]
    assert made == [[1, 2], [5], [4]]
