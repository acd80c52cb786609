from ui.kit.markup import flags, join, offers_of, tag
from ui.kit.verbatim import Verbatim


def test_a_selector_gives_the_element_and_its_classes():
    assert tag("p.hint" + flags(mine=True, away=0), "Hi") == '<p class="hint mine">Hi</p>'


def test_text_is_escaped_in_children_and_in_attributes():
    assert tag("b", "<i>&", title='"><') == '<b title="&quot;&gt;&lt;">&lt;i&gt;&amp;</b>'


def test_markup_nests_through_any_iterable():
    assert tag("ol", [(tag("li", n) for n in (0, 1))]) == "<ol><li>0</li><li>1</li></ol>"


def test_none_and_booleans_draw_nothing():
    assert join(None, False, True, "a") == "a"


def test_a_true_attribute_is_bare_and_a_false_one_is_absent():
    drawn = tag("input", checked=True, readonly=False, name=None, data_value=0)
    assert drawn == '<input checked data-value="0">'


def test_controls_carry_their_offers_into_whatever_holds_them():
    drawn = tag("div", [join(tag("button", data_do="pass"))], tag("input", data_live="name"))
    assert offers_of(drawn) == {"pass", "name"}
    assert offers_of(tag("i") + drawn + "<") == {"pass", "name"}


def test_text_cannot_pose_as_a_control():
    assert offers_of(tag("p", 'data-do="resign"', title='" data-do="resign')) == set()


def test_a_name_is_isolated_and_left_untranslated_in_a_sentence_and_plain_in_an_attribute():
    sentence = "{name} 12".format(name=Verbatim("ليلى<"))
    assert tag("p", sentence, title=sentence) == (
        '<p title="ليلى&lt; 12"><bdi><bdi translate="no">ليلى&lt;</bdi> 12</bdi></p>'
    )
