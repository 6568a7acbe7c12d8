"""The page keeps progress, in real Chromium: old storage, tabs, clearing, and an iPhone's ways."""

import json
from pathlib import Path

import pytest

from tests.web.learner import each
from tests.web.phone import Tab

SAMPLE = Path(__file__).parents[1] / "store" / "samples" / "format-2.sqlite3"
ON_THE_TABLE = "[data-card], .pile .card, .score"
NO_SERVICE_WORKER = "delete Navigator.prototype.serviceWorker"

OPEN = """const open = () => new Promise((done) => {
  const request = indexedDB.open("bezique-tutor", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("progress");
  request.onsuccess = () => done(request.result);
});"""
STORE_AS_THE_LAST_RELEASE_DID = f"""async (bytes) => {{ {OPEN}
  const database = await open(), transaction = database.transaction("progress", "readwrite");
  transaction.objectStore("progress").put(new Uint8Array(bytes), "image");
  transaction.objectStore("progress").put(41, "version");
  await new Promise((done) => transaction.oncomplete = done);
  database.close();
}}"""
KEYS = f"""async () => {{ {OPEN}
  const database = await open();
  const request = database.transaction("progress").objectStore("progress").getAllKeys();
  await new Promise((done) => request.onsuccess = done);
  database.close();
  return request.result;
}}"""


def test_old_storage_opens_and_tabs_and_copies_keep_to_their_own(phone, host):
    phone.add_init_script(NO_SERVICE_WORKER)
    blank = phone.new_page()
    host.files["blank.html"] = b"<title>Another page of the same host</title>"
    blank.goto(host.address + "blank.html")
    blank.evaluate(STORE_AS_THE_LAST_RELEASE_DID, list(SAMPLE.read_bytes()))
    zoe, bob = Tab(phone, host.address), Tab(phone, host.address, "profiles")
    assert "Zoë" in zoe.text and "Resume game" in zoe.text
    bob.tap("Bob", exact=False)
    bob.tap("Use this profile")
    zoe.reload()
    assert "Zoë" in zoe.text

    bob.go("profiles")
    for button, exact in [("Zoë", False), ("Delete", True), ("Delete", True)]:
        bob.tap(button, exact)
    zoe.go("lesson:trumps")
    zoe.see("deleted in another window")
    bob.reload()
    assert "Bob" in bob.text and "Zoë" not in bob.text
    bob.tap("Backups", exact=False)
    bob.see("before deletion")

    host.under = "another/copy/"
    assert "Zoë" in Tab(phone, host.url + host.under).text
    assert not zoe.errors and not bob.errors


@pytest.mark.deep
def test_cleared_storage_is_written_back_with_a_guided_deal_in_it(phone, host):
    phone.add_init_script(NO_SERVICE_WORKER)
    phone.add_init_script("navigator.storage.persist = async () => (self.asked = true)")
    tab = Tab(phone, host.address, "lesson:tonight-deal")
    tab.tap_on(".bar .first")
    tab.tap_on("button.marked")
    table = each(tab, ON_THE_TABLE, "each.ariaLabel ?? each.innerText")
    assert tab.value("self.asked")

    tab.page.evaluate(STORE_AS_THE_LAST_RELEASE_DID, [])  # Its keys show when the clearing is done.
    clear = {"origin": host.url.rstrip("/"), "storageTypes": "indexeddb"}
    phone.new_cdp_session(tab.page).send("Storage.clearDataForOrigin", clear)
    for _ in range(100):  # No tap is needed.
        if (keys := tab.value(KEYS)) and "image" not in keys:
            break
        tab.page.wait_for_timeout(100)
    assert [key.split()[1] for key in keys] == ["backup", "id", "image", "version"]
    tab.reload()
    assert each(tab, ON_THE_TABLE, "each.ariaLabel ?? each.innerText") == table
    assert len(table) > 8 and not tab.errors


AS_AN_IPHONE = """
navigator.standalone = location.search === "?installed";
navigator.canShare = () => true;
navigator.share = async ({ files }) => { self.shared = await files[0].text() };
"""


@pytest.mark.deep
def test_an_iphone_is_led_to_install_to_import_and_to_share_its_export(phone, host):
    phone.add_init_script(NO_SERVICE_WORKER)
    phone.add_init_script(AS_AN_IPHONE)
    Tab(phone, host.address).see("Add to Home Screen")

    app = Tab(phone, host.address + "?installed")
    app.tap("Import")
    with app.page.expect_file_chooser() as chooser:
        app.tap("Choose a file")
    chooser.value.set_files(SAMPLE.with_suffix(".json"))
    app.tap("Everyone")
    app.see("Zoë is now in use")
    app.go("profiles:export")
    app.tap("Save")
    app.page.wait_for_function("() => self.shared")
    assert len(json.loads(app.value("self.shared"))["profiles"]) == 2 and not app.errors
