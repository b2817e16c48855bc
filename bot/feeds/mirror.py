"""Where the mirror's six files are downloaded from, and to."""

from analytics.sources.mirror.files import FILES
from bot.config import Settings
from bot.feeds.download import Downloader, DownloadSite

SOURCE = DownloadSite("The mirror", "mirror_url", "--from DIR")


class Mirror(Downloader):
    def __init__(self, settings: Settings) -> None:
        addresses = {name: f"{settings.mirror_url}/{name}" for name in FILES}
        super().__init__(SOURCE, addresses, settings.data_dir / "mirror")
