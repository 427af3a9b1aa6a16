"""Links, keyboards, phones, themes, tokens and other sites."""

import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from browser import PHONE, PageTest, main
from selenium.webdriver import Keys

TABS = ("polypile", "forms", "risk", "pet", "practise")
TOKEN = "0123456789abcdef-0123"


class Access(PageTest):
    def test_a_link_repeats_a_question(self):
        self.open()
        self.click("#example-1")
        self.enter("#hero-level", "12")
        self.click("#tab-risk")
        self.enter("#risk-answer", "xorn")
        answer, link = self.text("#answer"), self.copy_link()
        self.open(link)
        self.assertEqual((self.value("#hero-level"), self.text("#answer")), ("12", answer))
        self.open(link[:-20])
        self.assertIn("damaged", self.text("#notice p"))

    def test_a_plan_by_keyboard_alone(self):
        self.open()
        self.tab_to("paste")
        self.press("j - a wand of polymorph (0:3)", Keys.ENTER, "m - a magic whistle")
        self.tab_to("want")
        self.press("magic marker", Keys.ENTER)
        self.assertIn("magic whistle", self.text("#plan"))
        self.assertEqual(self.focused(), "want")

    def test_it_fits_a_phone_and_every_control_has_a_name(self):
        self.resize(*PHONE)
        self.open()
        self.click("#example-0")
        for fold in ("hero", "hero-further", "pack", "plan-further", "outlook"):
            self.click(f"#{fold}-summary")
        for tab in TABS:
            self.click(f"#tab-{tab}")
            overflow = "const it = document.documentElement; return it.scrollWidth - it.clientWidth"
            self.assertEqual(self.driver.execute_script(overflow), 0, tab)
            nodes = self.driver.execute_cdp_cmd("Accessibility.getFullAXTree", {})["nodes"]
            roles = ("button", "textbox", "combobox", "checkbox", "searchbox", "link")
            names = [it["name"]["value"] for it in nodes if it["role"]["value"] in roles]
            self.assertTrue(names and all(names), (tab, names))

    def test_it_follows_the_systems_theme_until_told_otherwise(self):
        def background():
            return self.one("body").value_of_css_property("background-color")

        self.open()
        light = background()
        self.prefer("dark")
        dark = background()
        self.assertNotEqual(light, dark)
        self.click("#theme")
        self.open()
        self.assertEqual(background(), light)
        self.click("#theme")
        self.assertEqual(background(), dark)


class Token(PageTest):
    @classmethod
    def setUpClass(cls):
        tokens = Path(cls.enterClassContext(tempfile.TemporaryDirectory()), "tokens")
        tokens.write_text(TOKEN)
        cls.flags = ("--token-file", tokens)
        super().setUpClass()

    def test_it_is_asked_for_and_goes_into_no_link(self):
        self.expect_refusal("Rules/ListRulesets", 401)
        self.open(settles=False)
        self.one("#token").send_keys("wrong", Keys.ENTER)
        self.wait(lambda: self.texts("dialog h2") == ["That token was refused"], "the refusal")
        self.enter("#token", f" {TOKEN} ")
        self.click("#example-0")
        link = self.copy_link()
        self.driver.execute_script("sessionStorage.clear()")
        self.open(link, settles=False)
        self.enter("#token", TOKEN)
        self.assertTrue(self.all("#plan"))


class OtherSite(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class OtherSites(PageTest):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        (folder / "index.html").write_text('<link rel="icon" href="data:,">')
        cls.sites = []
        for _ in range(2):
            site = ThreadingHTTPServer(("127.0.0.1", 0), partial(OtherSite, directory=folder))
            cls.enterClassContext(site)
            threading.Thread(target=site.serve_forever, daemon=True).start()
            cls.addClassCleanup(site.shutdown)
            cls.sites.append(f"http://127.0.0.1:{site.server_port}")
        cls.flags = ("--allow-origin", cls.sites[0])
        super().setUpClass()

    def games_as_seen_from(self, site):
        self.open(site)
        script = """return fetch(`${arguments[0]}/polyrules.v1.Rules/ListRulesets`,
            {method: "POST", body: "{}", headers: {"Content-Type": "application/json"}})
            .then((it) => it.json()).then((it) => it.rulesets.length, (error) => error.name)"""
        return self.driver.execute_script(script, self.origin)

    def test_only_an_allowed_one_can_call(self):
        self.assertEqual(self.games_as_seen_from(self.sites[0]), 6)
        self.check_console()
        self.assertEqual(self.games_as_seen_from(self.sites[1]), "TypeError")
        self.assertRaisesRegex(AssertionError, "CORS", self.check_console)


if __name__ == "__main__":
    main()
