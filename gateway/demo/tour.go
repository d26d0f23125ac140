package demo

// Scene is one command of the tour. It is run as it is shown.
type Scene struct {
	Title, Note string
	Needs       string // a component of setup
	Command     []string
	Exit        int // any other means that the demo has failed
}

// Tour lists the scenes. Those that need nothing installed come first.
func (s *Site) Tour() []Scene {
	return []Scene{
		{
			Title:   "Read a page",
			Note:    "The main content as Markdown, without the menu and the footer.",
			Command: []string{"read", s.URL + PlainPage},
		},
		{
			Title:   "Read only what you need",
			Note:    "The passages that match, for a fraction of the tokens.",
			Command: []string{"read", s.URL + "/docs", "--find", "encryption key"},
		},
		{
			Title: "Check claims",
			Note:  "One is true, one is false, and the page is silent on the third.",
			Command: []string{
				"verify", s.URL + PlainPage,
				"The Starter plan costs $29 a month.", "Deleted files are kept for 90 days.", "Students get a discount.",
			},
			Exit: 1,
		},
		{
			Title:   "Nothing is never success",
			Note:    "This server answers 200 OK, but with a bot check in the page's place.",
			Command: []string{"read", s.URL + "/forum", "--browser", "never"},
			Exit:    3,
		},
		{
			Title:   "Render a script page",
			Note:    "This page is empty without JavaScript, so the gateway opens it in a browser.",
			Needs:   "chromium",
			Command: []string{"read", s.URL + ScriptPage},
		},
	}
}
