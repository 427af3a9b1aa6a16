"""Whole drills, played on the page."""

from browser import PageTest, main
from selenium.webdriver import Keys


class Drills(PageTest):
    def score(self):
        texts = [it.strip("%").replace("\N{MINUS SIGN}", "-") for it in self.texts("#score strong")]
        return dict(
            zip(("skill", "par", "regret", "luck", "points"), map(float, texts), strict=True)
        )

    def assert_score(self, drill, answers):
        graded = self.call("Trainer/Grade", {"drill": drill, "answers": answers})
        self.assertNotIn("question", graded)
        shown = self.score()
        self.assertAlmostEqual(shown.pop("skill"), 100 * graded["score"]["skill"], delta=0.5)
        shown["regret"] *= -1
        for name, value in shown.items():
            self.assertAlmostEqual(value, graded["score"].get(name, 0), delta=0.005, msg=name)
        self.assertEqual(len(self.all("#rounds tbody tr")), len(answers))

    def test_a_polypile_until_the_charges_run_out(self):
        drill = {"seed": 7}
        self.open("#practise?seed=7")
        rounds = self.call("Trainer/Deal", drill)["question"]["rounds"]
        answers = []
        for left in range(rounds, 0, -1):
            self.assertIn(f"{left} charge", self.text("#drill-question h2"))
            self.assertFalse(self.one("#zap").is_enabled())
            first, second = (it.get_attribute("id") for it in self.all("[id$=-all]")[:2])
            self.click(f"#{first}")
            self.click("#square-3")
            self.click(f"#{second}")
            self.click("#zap")
            answers.append(f"{first[5]}; ; {second[5]}")
            grade = self.call("Trainer/Grade", {"drill": drill, "answers": answers})["grades"][-1]
            if len(answers) == 1:
                self.assertIn(f"Regret {grade['regret']:.2f}", self.text(".verdict"))
                self.assertIn(grade["reasons"][0][1:], self.text(".verdict"))
            told = [it["text"] for it in grade["story"]["blocks"][0]["outline"]["lines"]]
            self.assertEqual(self.texts("#story li"), told)
            self.click("#go-on")
        self.assert_score(drill, answers)
        self.assertLess(self.score()["skill"], 100)

    def test_the_best_forms_have_all_the_skill_whatever_the_luck(self):
        drill = {"kind": "form", "seed": 3}
        self.open("#practise")
        self.click("#drill-form")
        self.enter("#drill-seed", "3")
        answers = []
        while not self.all("#summary"):
            names = self.texts(".choice strong")
            tried = self.call("Trainer/Grade", {"drill": drill, "answers": [*answers, names[0]]})
            answers.append(tried["grades"][-1]["bestAnswer"])
            self.click(f"#choice-{names.index(answers[-1])}")
            self.assertIn("No regret", self.text(".verdict"))
            self.assertIn("#youpoly", self.text("#story"))
            self.click("#go-on")
        self.assert_score(drill, answers)
        self.assertEqual((len(answers), self.score()["skill"]), (5, 100))
        self.assertNotEqual(self.score()["luck"], 0)

    def test_by_keyboard_alone(self):
        self.open("#practise?seed=7")
        self.assertEqual(self.focused(), "board")
        self.press("2", "a", "1", "b", "z")
        self.assertEqual(len(self.all(".laid button")), 2)
        self.press(Keys.ENTER)
        self.assertEqual(self.focused(), "go-on")
        self.press(Keys.ENTER)
        self.tab_to("stop")
        self.press(Keys.SPACE)
        self.press(Keys.ENTER)
        self.assertEqual(self.texts("#rounds tbody td:nth-child(2)"), ["b; a", "stop"])

    def test_a_link_repeats_the_deal_and_a_reload_the_play(self):
        self.open("#practise")
        self.choose("#drill-game", "slashem")
        dealt = self.text("#drill-question")
        self.click("[id$=-all]")
        self.click("#zap")
        graded, link = self.text("#grade"), self.copy_link()
        self.open(self.driver.current_url)
        self.assertEqual(self.text("#grade"), graded)
        self.open(link)
        self.assertEqual(self.text("#drill-question"), dealt)

    def test_a_bad_seed(self):
        self.expect_refusal("Trainer/Deal")
        self.open("#practise?seed=seven")
        self.assertIn('Seed: "seven"', self.text("[role=alert]"))
        self.click("#new-deal")
        self.assertTrue(self.all("#board"))


if __name__ == "__main__":
    main()
