"""A word or two for a browser's device, so that the GM can tell a player's phone from their laptop."""

_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows PC",
    "Macintosh": "Mac",
    "Linux": "Linux PC",
}
"""By what a User-Agent header holds. The order matters, since Android says that it is Linux too."""


def device_label(user_agent: str) -> str:
    return next((label for sign, label in _SYSTEMS.items() if sign in user_agent), "Browser")
