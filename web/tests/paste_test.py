"""What the page understands of a paste, and how that is corrected."""

from browser import PageTest, main
from harness import ROOT

VALKYRIE = (ROOT / "web/examples/valkyrie.txt").read_text()
MARKUP = "<script>alert(1)</script><img src=x onerror=alert(2)>"


class Paste(PageTest):
    def setUp(self):
        super().setUp()
        self.open()

    def source(self, name):
        return self.one(f"#hero-{name}").get_attribute("title")

    def test_it_shows_what_was_read_and_what_was_assumed(self):
        self.paste(VALKYRIE)
        shown = {name: self.value(f"#hero-{name}") for name in ("role", "level", "str", "luck")}
        self.assertEqual(shown, {"role": "valkyrie", "level": "14", "str": "18/40", "luck": "0"})
        sources = [self.source(name) for name in ("level", "luck", "ruleset")]
        self.assertEqual(sources, ["From the paste", "Assumed", "Assumed"])
        items = [line for line in VALKYRIE.splitlines() if line[1:4] == " - "]
        self.assertEqual([it.get_property("value") for it in self.all(".pack input")], items)

    def test_a_game_that_the_text_names_is_no_guess(self):
        self.click("#example-1")
        self.assertEqual(self.value("#hero-ruleset"), "slashem")
        self.assertEqual(self.source("ruleset"), "From the paste")

    def test_corrections_reach_the_answer(self):
        self.click("#example-0")
        self.assertIn("Luck 0", self.text("#answer"))
        self.enter("#hero-luck", "3..5")
        self.assertEqual(self.source("luck"), "As you said")
        self.assertNotIn("Luck 0", self.text("#answer"))
        self.choose("#hero-ruleset", "nethack-5.0")
        self.assertIn("NetHack 5.0", self.text("#plan h2"))

        self.click("[aria-label='g - 3 scrolls of gold detection is cursed']")
        self.assertIn("g - 3 cursed scrolls of gold detection\n", self.value("#paste"))
        self.enter("[aria-label='Line 22']", "j - a wand of polymorph (0:2)")
        self.assertIn("2 charges", self.text("#plan h2"))

    def test_corrections_add_to_what_the_paste_shows(self):
        self.paste(VALKYRIE + "\nYou have polymorph control.\n")
        self.click("#tab-forms")
        self.choose("#hero-intrinsics", "fire resistance")
        self.assertFalse(self.all("#caution"))
        self.enter("#forms-name", "xorn")
        self.assertNotIn("genocided", self.text("#answer"))
        self.click("#hero-further-summary")
        self.enter("#hero-genocided", "xorn")
        self.assertIn("genocided", self.text("#answer"))
        self.enter("#hero-materials", "ring of hunger = iron")
        self.assertFalse(self.all(".error"))

    def test_a_bad_paste_names_its_line_and_leaves_no_old_plan(self):
        self.click("#example-0")
        self.expect_refusal("Rules/Parse")
        self.paste(VALKYRIE.replace("ring of hunger", "ring of hungre"))
        message = self.text("#understood [role=alert]")
        self.assertIn("line 18", message)
        self.assertIn("ring of hunger", message)
        self.assertFalse(self.all("#plan"))
        self.paste(VALKYRIE)
        self.assertFalse(self.all("[role=alert]"))
        self.assertTrue(self.all("#plan"))

    def test_text_that_is_no_game(self):
        self.expect_refusal("Rules/Parse")
        self.paste("Dear diary,\n\nnothing happened today.")
        self.assertIn('line 1, "Dear diary,"', self.text("[role=alert]"))

    def test_a_bad_correction_can_be_undone(self):
        self.click("#example-0")
        self.expect_refusal("Rules/Apply")
        self.enter("#hero-level", "99")
        self.assertIn("hero.level", self.text("[role=alert]"))
        self.enter("#hero-level", "")
        self.assertEqual(self.value("#hero-level"), "14")

    def test_markup_stays_text(self):
        self.click("#example-0")
        named = f"o - a blessed unicorn horn named {MARKUP}"
        text = VALKYRIE.replace("o - a blessed unicorn horn", named)
        self.paste(text.replace("(being worn)", "named <script> (being worn)"))
        self.assertIn(MARKUP, self.text("#answer"))
        self.assertIn(named, [it.get_property("value") for it in self.all(".pack input")])
        self.assertFalse(self.all("body script, img"))
        self.click("#tab-risk")
        self.assertIn("named <script>", self.text("#answer"))
        self.assertFalse(self.all("body script, img"))

        self.click("#tab-polypile")
        self.expect_refusal("Reports/Explain")
        self.enter("#want", "<script>")
        self.assertIn("<script>", self.text("#answer [role=alert]"))
        self.assertFalse(self.all("body script, img"))

    def test_the_policy_stops_markup_and_the_tests_see_that(self):
        script = "try { document.body.innerHTML = '<b>' } catch (error) { return error.name }"
        self.assertEqual(self.driver.execute_script(script), "TypeError")
        self.assertRaisesRegex(AssertionError, "TrustedHTML", self.check_console)


if __name__ == "__main__":
    main()
