"""Reading TOML files."""

import tomllib
from importlib.resources.abc import Traversable

from hc_tui import rulesets
from hc_tui.engine.errors import BadInput
from hc_tui.engine.plain import Plain


def read_toml(path: Traversable) -> Plain:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise BadInput(f"{path} is not TOML: {error}.") from None
    except RecursionError:
        raise BadInput(f"{path} is not TOML that can be read: it is nested too deeply.") from None
    except ValueError as error:
        raise BadInput(f"Cannot read {str(path)!r}: {error}.") from None


def read_tables(ruleset_id: str) -> Plain:
    """All of a rule set's tables, as one document."""
    paths = sorted((rulesets.folder(ruleset_id) / "tables").iterdir(), key=lambda path: path.name)
    return {key: table for path in paths for key, table in read_toml(path).items()}
