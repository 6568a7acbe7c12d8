"""The page starts, or says truly why not, and recovers, whatever happens to its files."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.tools import require
from tests.web.host import FAULTS, built, corrupted, newer
from tests.web.phone import Tab, new_phone
from tests.web.remote import free_port, is_listening, wait_until
from tutor.cli.publishing.archives import fingerprint
from tutor.cli.publishing.site import INDEX, write_site

WORKER = "service-worker.js"
NOT_DOWNLOADED = "could not be downloaded, or arrived damaged"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")

# Removes a file from the cache that is being filled, and has the service worker install again.
INSTALL_WITHOUT = """async ([name, keep]) => {
  const filling = (await caches.keys()).filter((key) => !keep.includes(key));
  for (const key of filling) await (await caches.open(key)).delete(name);
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    if (registration.active) await registration.update();
    const worker = registration.installing;
    if (!worker) return "nothing was installing";
    await new Promise((done) => { worker.onstatechange = done; });
    if (worker.state !== "redundant") return worker.state;
  } catch {} // The worker's own script was bad.
  for (const key of (await caches.keys()).filter((key) => !keep.includes(key))) {
    if (await (await caches.open(key)).match(name)) return "cached";
  }
  return "refused";
}"""
DAMAGE = """async (name) => {
  for (const key of await caches.keys()) {
    const cache = await caches.open(key);
    const copy = await cache.match(name);
    if (copy) await cache.put(name, new Response("cut short (", { headers: copy.headers }));
  }
}"""


def named(files, ending):
    (name,) = (name for name in files if name.endswith(ending))
    return name


def until_offline(tab, status):
    tab.page.wait_for_selector(f"html[data-offline={status}]", state="attached")


def fails_and_says_so(tab, name):
    expect(tab.page.get_by_role("alert")).to_contain_text(NOT_DOWNLOADED, timeout=20_000)
    assert name in tab.text


def try_again(tab):
    with tab.page.expect_navigation():
        tab.button("Try again").click()


@pytest.mark.parametrize(
    ("ending", "fault"), [("wasm.bin", "cut"), ("zip.bin", "corrupt"), ("/dom.js", "corrupt")]
)
@pytest.mark.sample(1)
def test_a_bad_file_is_named_and_trying_again_mends_it(phone, host, ending, fault):
    host.faults = {(name := named(host.files, ending)): fault}
    tab = Tab(phone, host.address, "lesson:tonight-tricks", wait=False)
    fails_and_says_so(tab, name)
    host.faults = {}
    try_again(tab)
    tab.see("Step 1")


@pytest.mark.deep
def test_an_unfit_browser_a_crash_and_a_stall_are_each_told_apart(browser, host):
    unfit = new_phone(browser)
    unfit.add_init_script("delete self.WebAssembly")
    Tab(unfit, host.address, wait=False).see("This browser cannot run the tutor")

    no_memory = "WebAssembly.instantiateStreaming = () => Promise.reject(RangeError('no memory'))"
    host.files = built({"worker/python.js": no_memory})
    tab = Tab(new_phone(browser), host.address, wait=False)
    tab.see("stopped because of an error")
    assert "no memory" in tab.text

    host.faults = {named(host.files, "wasm.bin"): "stalled"}
    (stalled := new_phone(browser)).clock.install()
    tab = Tab(stalled, host.address, wait=False)
    tab.see("Start here")
    stalled.clock.fast_forward("01:00")
    tab.see("still loading")


@pytest.mark.deep
def test_without_jspi_no_wasm_gc_is_used(phone, host):
    """Its use crashes Safari on iOS 18. Pyodide's two such modules are known by their exports."""
    crash_on_wasm_gc = """
      delete WebAssembly.Suspending;
      delete WebAssembly.promising;
      const check = (bytes) => {
        const start = new TextDecoder().decode(bytes.slice(0, 300));
        if (/trampoline_call|JsvError_Check/.test(start)) reportError(new Error("wasm-gc"));
        return bytes;
      };
      const { compile, Module } = WebAssembly;
      WebAssembly.compile = (bytes) => compile(check(bytes));
      WebAssembly.Module = new Proxy(Module, { construct: (_, [b]) => new Module(check(b)) });
    """
    host.files = built({"worker/python.js": crash_on_wasm_gc})
    tab = Tab(phone, host.address, "lesson:tonight-tricks")
    assert "Step 1" in tab.text and not tab.errors


def test_no_notice_covers_the_cards_when_the_offline_copy_is_ready(phone, host):
    tab = Tab(phone, host.address, "lesson:tonight-tricks")
    until_offline(tab, "ready")
    assert not tab.page.locator(".notice").count()


@pytest.mark.deep
def test_it_says_whether_it_is_ready_offline_and_tries_again(phone, host):
    host.faults = {named(host.files, "coach.bin"): "cut"}
    tab = Tab(phone, host.address)
    until_offline(tab, "failed")
    assert "Not ready" in tab.page.inner_text("#offline-status")
    host.faults = {}
    until_offline(tab, "ready")
    assert "Ready" in tab.page.inner_text("#notices")

    # The browser clears the cache, but leaves the service worker.
    tab.value("caches.keys().then((keys) => Promise.all(keys.map((key) => caches.delete(key))))")
    tab.reload()
    until_offline(tab, "ready")
    host.files = {}
    phone.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    tab.reload()
    with phone.expect_page() as opened:
        tab.page.get_by_role("link", name="Credits and licences").click()
    expect(opened.value.locator("body")).to_contain_text("Mozilla Public License Version 2.0")


@pytest.mark.deep
def test_a_copy_damaged_under_the_released_service_worker_is_replaced(phone, host):
    """That worker kept whatever arrived. With this file damaged, no Update button is drawn."""
    good = {name: data for name, data in host.files.items() if name != WORKER}
    released = (Path(__file__).parent / "samples" / "service-worker-0.1.0.js").read_text()
    released = released.replace("VERSION", fingerprint(good))
    script = next(name for name in good if name.endswith("/dom.js"))
    host.files = good | {
        script: corrupted(good[script]),
        WORKER: released.replace('["FILES"]', json.dumps(list(good))).encode(),
    }
    tab = Tab(phone, host.address, wait=False)
    tab.value(f"navigator.serviceWorker.register('{WORKER}').then(() => {{}})")
    tab.page.wait_for_function("() => navigator.serviceWorker.controller")

    host.files = built({"manifest.webmanifest": " "})  # The damaged file keeps its name.
    tab.page.reload()
    fails_and_says_so(tab, script)
    tab.value("new Promise((done) => navigator.serviceWorker.oncontrollerchange = done).then()")
    try_again(tab)
    tab.settle()
    assert "Start here" in tab.text


@pytest.mark.deep
def test_a_copy_that_is_damaged_on_the_device_is_replaced_by_trying_again(phone, host):
    tab = Tab(phone, host.address)
    until_offline(tab, "ready")
    tab.wait_for_snapshot()
    for ending in ("wasm.bin", "/dom.js"):
        tab.page.evaluate(DAMAGE, named(host.files, ending))
        tab.page.close()
        tab = Tab(phone, host.address, wait=False)
        expect(tab.page.get_by_role("alert")).to_be_visible(timeout=20_000)
        try_again(tab)
        tab.settle()
        assert "Start here" in tab.text


@pytest.mark.deep
def test_each_file_that_is_needed_to_start(browser, host):
    """Python is let start only after one of its own files was bad, since that takes seconds."""
    tab = Tab(context := new_phone(browser, service_workers="block"), host.address)
    devtools = context.new_cdp_session(tab.page)
    python = [name for name in host.files if name.startswith(("python-", "tutor-"))]
    for name in [name for name in host.files if name.endswith((".js", ".css")) and "/" in name]:
        for fault in FAULTS:
            host.faults = {name: fault}
            devtools.send("Network.clearBrowserCache")
            tab.page.reload()
            fails_and_says_so(tab, name)
            # That Python is asked for shows that the page, and its worker, have recovered.
            host.faults = dict.fromkeys(python, "withheld")
            try_again(tab)
            fails_and_says_so(tab, ".bin")
    for name in python:
        for fault in FAULTS:
            host.faults = {name: fault}
            devtools.send("Network.clearBrowserCache")
            tab.page.reload()
            fails_and_says_so(tab, name)
            if fault == "corrupt":  # Only this leaves anything behind in the browser's cache.
                host.faults = {}
                try_again(tab)
                tab.settle()
                assert "Start here" in tab.text


@pytest.mark.deep
@pytest.mark.parametrize("fault", FAULTS)
def test_it_starts_without_the_files_that_it_does_not_need(phone, host, fault):
    needed = (".js", ".css", "recording.bin", "tutor.bin", INDEX)
    spare = [n for n in host.files if not (n.endswith(needed) or n.startswith("python-"))]
    host.faults = dict.fromkeys([*spare, WORKER], fault)
    tab = Tab(phone, host.address, "lesson:tonight-tricks")
    assert "Step 1" in tab.text
    until_offline(tab, "failed")


@pytest.mark.deep
@pytest.mark.parametrize("fault", ["cut", "corrupt"])
def test_a_bad_index_says_what_to_do(phone, host, fault):
    host.faults = {INDEX: fault}
    page = phone.new_page()
    page.goto(host.address, wait_until="commit")
    expect(page.locator("h1")).to_have_text("Bezique Tutor")
    host.faults = {}
    page.reload()
    expect(page.get_by_role("button", name="Start here")).to_be_visible()


@pytest.mark.deep
@pytest.mark.parametrize("updating", [False, True], ids=["first visit", "update"])
def test_no_bad_file_is_ever_kept_for_offline(phone, host, updating):
    tab = Tab(phone, host.address, "settings", wait=False) if updating else None
    if tab:
        tab.tap("Light")
        until_offline(tab, "ready")
        tab.page.close()
        host.files = newer()
    # A page of the same site that runs nothing itself, so that only the test starts an install.
    host.files["blank.html"] = b"<!doctype html>"
    names = [name for name in host.files if name != "blank.html"]
    host.faults = {WORKER: "withheld"}
    page = phone.new_page()
    page.goto(f"{host.address}blank.html")
    devtools, keep = phone.new_cdp_session(page), page.evaluate("caches.keys()")
    for name in names:
        for fault in FAULTS:
            # Changed bytes in the worker's own script may be harmless, as they are in a comment.
            if (name, fault) != (WORKER, "corrupt"):
                host.faults = {name: fault}
                devtools.send("Network.clearBrowserCache")
                assert page.evaluate(INSTALL_WITHOUT, [name, keep]) == "refused", (name, fault)
    page.close()

    if updating:
        host.faults = {names[0]: "corrupt"}
        tab = Tab(phone, host.address)
        assert "Start here" in tab.text and not tab.page.get_attribute("body", "data-new")
        host.faults = {}
        tab.button("Update").tap()
        tab.page.wait_for_selector("body[data-new]", state="attached")
    else:
        host.faults = {}
        tab = Tab(phone, host.address)
    until_offline(tab, "ready")
    host.files = {}
    tab.reload()
    assert "Start here" in tab.text
    assert ("light" in tab.page.get_attribute("html", "class")) == updating


@pytest.mark.deep
def test_it_runs_on_stock_nginx(browser):
    require(NGINX, "nginx")
    port = free_port()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)  # nginx's workers run as another user
        write_site(folder / "html" / "bezique", built())
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        (folder / "nginx.conf").write_text(f"""
            daemon off; pid {folder}/pid; error_log stderr; events {{}}
            http {{
              include /etc/nginx/mime.types; default_type application/octet-stream;
              gzip on; access_log off; {" ".join(f"{k}_temp_path {folder}/{k};" for k in kinds)}
              server {{ listen 127.0.0.1:{port}; root {folder}/html; }}
            }}""")
        with subprocess.Popen([NGINX, "-c", folder / "nginx.conf"]) as nginx:
            try:
                wait_until(lambda: is_listening(port))
                tab = Tab(new_phone(browser), f"http://127.0.0.1:{port}/bezique/", "play")
                until_offline(tab, "ready")
            finally:
                nginx.terminate()
    tab.reload()
    tab.tap("Deal")
    tab.tap("Hint")
    assert "Hint." in tab.text
