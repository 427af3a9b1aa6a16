"""The page's answers are the command line's."""

import re
from pathlib import Path

from browser import PageTest, main
from harness import ROOT, output, reply

FODDER = (ROOT / "examples/fodder.txt").read_text()
VALKYRIE = str(ROOT / "web/examples/valkyrie.txt")


def plan_of(text, *flags):
    return reply("plan", "-", "--want=magic marker", *flags, stdin=text.encode())


def number(text):
    return float(text.strip("~<>%"))


class Answers(PageTest):
    def setUp(self):
        super().setUp()
        self.open()

    def rows(self, table):
        return [row.split("\t") for row in self.texts(f"{table} tbody tr:not(.remarks)")]

    def test_a_paste_to_a_plan(self):
        self.paste(FODDER)
        offered = "return [...document.getElementById('want').list.options].map((it) => it.value)"
        self.assertIn("magic marker", self.driver.execute_script(offered))
        self.enter("#want", "magic marker")

        plan = plan_of(FODDER)
        printed = output("plan", "-", "--want=magic marker", stdin=FODDER.encode())
        drawn = self.texts("#plan .map")[0].splitlines()
        self.assertIn("@", drawn[1])
        self.assertIn("".join(f"    {line}\n" for line in drawn), printed)
        laid = {it["letter"] for pile in plan["piles"] for it in pile["portions"]}
        listed = [row[0].partition(" - ")[0].split() for row in self.rows("#plan")]
        self.assertEqual({letter for letters in listed for letter in letters}, laid)
        self.assertCountEqual(self.texts("#kept dt"), {it["reason"] for it in plan["kept"]})
        chance = 100 * plan["wants"][0]["chance_of_more"]
        self.assertAlmostEqual(number(self.text(".tile strong")), chance, delta=0.5)

        self.click("#chart-figures-summary")
        charted = {int(charges): number(it) for charges, it in self.rows("#chart-table")}
        self.assertEqual((charted[0], len(self.all(".chart circle"))), (0, len(charted)))
        chance = 100 * plan_of(FODDER, "--charges=2")["wants"][0]["chance_of_more"]
        self.assertAlmostEqual(charted[2], chance, delta=0.5)

    def test_a_want_is_completed_or_marked_and_retyped(self):
        self.paste(FODDER)
        self.enter("#want", "mark")
        self.expect_refusal("Reports/Explain")
        self.enter("#want", "ring of conflcit = 4")
        self.assertEqual(self.texts(".chip .name"), ["magic marker", "ring of conflcit"])
        self.assertRegex(self.text("#answer [role=alert]"), "^Want 2: .*ring of conflict")
        self.click("[aria-invalid] .name")
        self.assertEqual((self.focused(), self.value("#want")), ("want", "ring of conflcit = 4"))
        self.enter("#want", "confl=4")
        self.assertEqual(self.texts(".chip .name"), ["magic marker", "ring of conflict"])
        self.assertFalse(self.all("[aria-invalid], [role=alert]"))

    def test_an_error_names_the_box(self):
        self.click("#example-0")
        self.expect_refusal("Reports/Explain")
        for tab, box, label in [
            ("polypile", "plan-holyWater", "Holy water to use"),
            ("forms", "forms-foe", "To fight"),
            ("risk", "risk-answer", "My answer, if asked for a form"),
            ("pet", "pet-species", "Species"),
        ]:
            with self.subTest(box):
                self.click(f"#tab-{tab}")
                self.enter(f"#{box}", "qqq qqq")
                self.assertRegex(self.text("#answer [role=alert]"), f"^{label}: ")
                self.assertEqual(self.one("[aria-invalid]").get_attribute("id"), box)

    def test_the_plan_says_that_it_leaves_bags_packed(self):
        self.paste("a - a unicorn horn\nb - a sack\n\nContents of the sack:\n  a bugle\n  a lamp\n")
        self.enter("#want", "magic marker")
        self.assertIn("2 items in containers", self.text("#bagged"))

    def test_pasting_again_keeps_the_hero_and_counts_the_zap(self):
        self.click("#example-0")
        self.enter("#hero-luck", "7")
        self.enter("#plan-charges", "3")
        # The scrolls and the rings are gone, and two horns have changed.
        pack = Path(VALKYRIE).read_text().partition("\n\n")[0]
        after = re.sub(r"(?m)^(Scrolls|Rings|[fglstu] - .*)\n", "", pack).replace(" (0:5)", "")
        after = after.replace("unicorn horn", "magic harp", 1)
        after = after.replace("unicorn horn", "magic marker", 1)
        self.paste(after, "#next-paste")
        self.click("#next-step")
        self.wait(lambda: "2 charges" in self.text("#plan h2"), "the next plan")
        self.settle()
        self.assertEqual((self.value("#hero-level"), self.value("#hero-luck")), ("14", "7"))
        self.assertIn("magic marker", self.text("#kept"))
        self.assertIn("magic harp", self.text("#plan"))
        self.assertNotIn("scroll", self.text("#plan"))

    def test_supplies_follow_the_pastes_and_back_undoes_a_step(self):
        pack = "a - {}\nb - a wand of polymorph (0:{})\nc - {} potions of holy water\n"
        self.paste(pack.format("an uncursed unicorn horn", 6, 4))
        self.enter("#want", "magic marker")
        self.enter("#plan-charges", "5")
        self.enter("#plan-holyWater", "3")
        self.paste(pack.format("an uncursed frost horn", 4, 2), "#next-paste")
        self.click("#next-step")
        self.wait(lambda: self.value("#plan-charges") == "3", "two charges fewer")
        self.assertEqual(self.value("#plan-holyWater"), "1")
        self.driver.back()
        self.wait(lambda: self.value("#plan-charges") == "5", "the step before")
        self.assertIn("unicorn horn", self.value("#paste"))

    def test_what_is_kept_can_be_released(self):
        self.click("#example-0")
        self.click("[aria-label='Let a blessed unicorn horn be zapped']")
        self.assertIn("a blessed unicorn horn", self.text("#plan"))

    def test_forms_are_sorted_and_filtered(self):
        self.click("#example-0")
        self.click("#tab-forms")
        self.assertIn("polymorph control", self.text("#caution"))
        forms = reply("forms", VALKYRIE)["forms"]
        names = [row[0] for row in self.rows("#answer")]
        self.assertEqual(names, [form["name"] for form in forms[:15]])

        self.click("#forms-1-sort-4")
        speeds = [int(row[4]) for row in self.rows("#answer")]
        self.assertEqual(speeds, sorted((it.get("speed", 0) for it in forms), reverse=True)[:15])
        self.one("#forms-1-filter").send_keys("dragon -baby -red")
        dragons = {it["name"] for it in forms if re.fullmatch(r"(?!red)\w+ dragon", it["name"])}
        self.assertEqual({row[0] for row in self.rows("#answer")}, dragons)
        self.click("#answer tbody button")
        self.assertIn("dragon", self.text("#form-details h2"))

        self.choose("#hero-intrinsics", "polymorph control")
        self.assertFalse(self.all("#caution"))
        self.choose("#hero-intrinsics", "unchanging")
        self.assertIn("unchanging", self.text("#caution"))

    def test_risk(self):
        self.click("#example-0")
        self.click("#tab-risk")
        risk = reply("risk", VALKYRIE, "--source=potion")
        shown = dict(self.rows("#risk-0"))["some equipment destroyed"]
        self.assertAlmostEqual(number(shown), 100 * risk["any_destroyed"]["value"], delta=0.05)
        self.assertTrue(self.all("#risk-0 [style*=share]"))
        # The cloak's magic resistance stops a trap.
        self.choose("#risk-source", "trap")
        self.assertIn("nothing happens\n100%", self.text(".tiles"))

    def test_pet(self):
        self.click("#tab-pet")
        self.enter("#pet-species", "kitten")
        self.assertIn("Change the kitten", self.text("#answer"))
        self.enter("#pet-value", "kitten = 100")
        self.assertIn("Keep the kitten", self.text("#answer"))


if __name__ == "__main__":
    main()
