import shlex

import pytest

from simulator.shell import quote


def test_a_posix_shell_reads_back_the_same_words():
    words = ["simulate", "my game/it's", "order-spread<5%", ""]
    assert shlex.split(quote(words, windows=False)) == words


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        ("deal-size=5..19", "deal-size=5..19"),
        ("C:\\runs\\first", "C:\\runs\\first"),
        ("order-spread<5%", '"order-spread<5%"'),
        ("Q&A", '"Q&A"'),
        ("my game\\", '"my game\\\\"'),
        ('a "b"', '"a \\"b\\""'),
        ("", '""'),
    ],
)
def test_windows_gets_quotes_round_all_that_its_shells_would_act_on(word, typed):
    assert quote([word], windows=True) == typed


def test_a_command_printed_elsewhere_is_quoted_so_that_cmd_reads_it_too():
    words = ["my deck, v2.csv", "order-spread<5%", "it's", "колода.csv", "a,b@age8"]
    assert quote(words, windows=False) == '"my deck, v2.csv" "order-spread<5%" "it\'s" колода.csv a,b@age8'


@pytest.mark.parametrize("word", ["$HOME", "`id`", "Go!", "a\\"])
def test_what_a_posix_shell_acts_on_in_double_quotes_gets_single_ones(word):
    assert quote([word], windows=False) == f"'{word}'"
