"""`python -m bot` is the `cageside` program. A panel runs this file by its path, which starts the bot."""

import os
import sys
from pathlib import Path

if __name__ == "__main__":
    if not __package__:
        project = Path(__file__).resolve().parents[1]
        sys.path[0] = str(project)  # Python put `bot/` itself there.
        if (config := project / "config.toml").is_file():
            os.environ.setdefault("CAGESIDE_CONFIG", str(config))
        sys.argv[1:] = sys.argv[1:] or ["run"]

    from bot.cli import main

    main()
