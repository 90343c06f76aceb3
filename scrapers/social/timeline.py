"""Page back through a timeline, and say truthfully how far it was read."""

import re
from collections.abc import AsyncIterator
from datetime import date, timedelta

from scrapers.api.spider import ApiSpider
from scrapers.messages import TaskFailed
from scrapers.social.records import Account, Post, ReadFrom, Timeline


class TimelineSpider(ApiSpider):
    # Handles come from strangers' pages, and go into URLs.
    handle_pattern = r"[\w:-]+(\.[\w-]+)*"
    most_posts = 3000  # just short of the 3,200 at which X ends a timeline without saying so

    async def account(self, timeline: Timeline) -> Account | None:
        return None

    def posts(self, timeline: Timeline, account_id: str) -> AsyncIterator[list[Post]]:
        """Page by page, newest first."""
        raise NotImplementedError

    def reach(self, timeline: Timeline) -> int:
        return self.most_posts

    async def read(self, task: Timeline) -> AsyncIterator[Account | Post | ReadFrom]:
        if not re.fullmatch(self.handle_pattern, task.handle):
            raise TaskFailed("refused", f"{task.handle} is not a valid handle")
        room = self.reach(task) - (task.stored.posts if task.stored else 0)
        if room <= 0:
            return
        if account := await self.account(task):
            yield account
        seen: set[str] = set()
        reached: date | None = None
        try:
            async for page in self.posts(task, account.id if account else task.handle):
                for post in page:
                    if post.posted_on >= task.since and post.post_id not in seen:
                        seen.add(post.post_id)
                        yield post
                    reached = post.posted_on
                if reached and reached < task.since:
                    break
                if reached and len(seen) >= room:
                    yield _after(reached)
                    return
        except TaskFailed:
            if reached:
                yield _after(reached)
            raise
        yield ReadFrom(task.since)


def _after(last_post_read: date) -> ReadFrom:
    """That day may have had earlier posts, which were not read."""
    return ReadFrom(last_post_read + timedelta(days=1))
