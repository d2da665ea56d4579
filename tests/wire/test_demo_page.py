"""`battlewheel demo` as a process, with the packages that its extra installs."""

import signal

import aiohttp

from tests.wire.process import open_host
from tests.wire.server import until


async def test_the_demo_serves_its_page(tmp_path):
    async with open_host(tmp_path) as host, aiohttp.ClientSession() as browser:
        await host.launch(("-m", "bot", "demo", "--no-browser"))
        await until(lambda: "Ctrl-C ends it" in host.log or host.process.returncode is not None)
        assert host.process.returncode is None, host.log
        url = next(word for word in host.log.split() if word.startswith("http://127.0.0.1:"))
        async with browser.get(url) as page:
            assert (page.status, page.content_type) == (200, "text/html")
        await host.stop(signal.SIGINT)
        assert "Traceback" not in host.log
