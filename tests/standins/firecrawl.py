"""Firecrawl's scrape and search."""

import re

from tests.standins.threaded import Answer, ThreadedService


class FirecrawlStandIn(ThreadedService):
    """It knows the Markdown in `pages` and the `redirects`, by address, and finds `results`.

    One that is `self_hosted` needs no key and has no model to extract with.
    Its own faults are "throttle", "expired", "empty" and "unsuccessful".
    """

    def __init__(self, pages=None, results=(), *, self_hosted=False):
        super().__init__()
        self.pages = dict(pages or {})
        self.results = list(results)
        self.redirects = {}
        self.self_hosted = self_hosted
        self.requests = []
        self.env = {"CDPAGENT_FIRECRAWL_URL": self.url}
        if not self_hosted:
            self.env["FIRECRAWL_API_KEY"] = self.key

    def error(self, status, message):
        return Answer(status, {"success": False, "error": message})

    def handle(self, method, path, headers, body):
        self.requests.append(body)
        fault, given = self.next_fault(), headers.get("Authorization")
        if fault == "expired" or not (self.self_hosted or given == f"Bearer {self.key}"):
            raise self.error(401, f"Unauthorized: Invalid token {given}")
        if fault in ("throttle", "unsuccessful"):
            raise self.error(429 if fault == "throttle" else 200, "Not now.")
        if fault == "empty":
            return {"success": True, "data": {}}
        serve = {"/v2/scrape": self._scrape, "/v2/search": self._search}.get(path)
        if method != "POST" or serve is None:
            raise self.error(404, "Not found.")
        self.require(1000 <= body.get("timeout", 60_000) <= 300_000, "timeout out of range")
        return {"success": True, "data": serve(body)}

    def _search(self, body):
        self.require(0 < len(body["query"]) <= 500, "the query's length")
        self.require(1 <= body["limit"] <= 100, "limit out of range")
        found = self.results[: body["limit"]]
        return {"web": [{"url": url, "title": url, "description": ""} for url in found]}

    def _scrape(self, body):
        self.require(re.match(r"https?://[^/]+\.", body["url"]), "URL must have a top-level domain")
        url = self.redirects.get(body["url"], body["url"])
        text = self.pages.get(url, "# Not found")
        facts = {"title": text.splitlines()[0].lstrip("# "), "sourceURL": body["url"], "url": url}
        data = {"metadata": {**facts, "statusCode": 200 if url in self.pages else 404}}
        for wanted in body.get("formats", ["markdown"]):
            if wanted == "markdown":
                data["markdown"] = text
            elif wanted == "links":
                data["links"] = re.findall(r"\]\((http[^)]+)", text)
            else:
                self.require(wanted["type"] == "json" and wanted.get("prompt"), "unknown format")
                if self.self_hosted:
                    raise self.error(500, "No model provider is configured.")
                data["json"] = {"prices": re.findall(r"\$\d+", text)}
        return data
