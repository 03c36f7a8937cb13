"""Runs the command line, as a test."""

import json

from click.testing import CliRunner

from kickdoor.cli.main import kickdoor


def run(*arguments, typed=None, status=0):
    words = list(map(str, arguments))
    result = CliRunner().invoke(kickdoor, words, input=typed, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def as_json(*arguments, status=0):
    return json.loads(run(*arguments, "--format", "json", status=status).stdout)
