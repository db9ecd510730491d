"""One folder for each feature, with its rules, SQL, screens, actions and sentences."""

import importlib
import pkgutil

# To drop a feature, delete its line, its folder and its file in `cogs/`. Each builds only on those above it.
FEATURES = (
    "play",
    "settings",
    "ranking",
    "history",
    "deals",
    "daily",
    "tournaments",
    "club",
    "coach",
)


def load_features() -> None:
    """Import every module of every feature, which registers its controls, posts and hooks."""
    for name in FEATURES:
        feature = importlib.import_module(f"{__name__}.{name}")
        for module in pkgutil.walk_packages(feature.__path__, f"{feature.__name__}."):
            importlib.import_module(module.name)
