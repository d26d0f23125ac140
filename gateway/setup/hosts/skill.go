package hosts

import (
	_ "embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"browser-gateway/config/home"
	"browser-gateway/engines"
)

// Skill teaches an agent the command line, in the Agent Skills format.
//
//go:embed SKILL.md
var Skill string

// skillName is the skill's, and so its folder's.
const skillName = "browser-gateway"

// SkillFile is where the host looks for the skill; "" if it has no folder of skills.
func (h Host) SkillFile() string {
	if h.skills == "" {
		return ""
	}
	return filepath.Join(h.skills, skillName, "SKILL.md")
}

// Present reports whether the host has left any trace on this machine.
func (h Host) Present() bool {
	folder := filepath.Dir(h.File)
	if h.Name == "claude-code" { // its file lies in the home itself
		folder = filepath.Dir(h.skills)
	}
	_, noFolder := os.Stat(folder)
	_, noFile := os.Stat(h.File)
	return noFolder == nil || noFile == nil
}

// skillInPlace is the text that is there now. It refuses a file that is another skill's.
func (h Host) skillInPlace() (string, error) {
	if h.skills == "" {
		return "", engines.Invalid("%s reads no skills from a folder", h.Name).WithHint("use `setup host %s`; `setup skill --print` shows the text", h.Name)
	} else if !filepath.IsAbs(h.skills) {
		return "", engines.Invalid("your home folder is not known").WithHint("set HOME")
	}
	text, err := os.ReadFile(h.SkillFile())
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err == nil && !strings.Contains(string(text), "name: "+skillName):
		return "", engines.Invalid("%s is not this program's skill, and was left as it is", h.SkillFile()).WithHint("move it away, and try again")
	}
	return string(text), err
}

// AddSkill writes the skill, in place of any other version of it.
func (h Host) AddSkill() (changed bool, err error) {
	if old, err := h.skillInPlace(); err != nil || old == Skill {
		return false, err
	}
	return true, home.WriteFile(h.SkillFile(), []byte(Skill))
}

// RemoveSkill deletes the skill, and its folder if nothing else is in it.
func (h Host) RemoveSkill() (changed bool, err error) {
	if old, err := h.skillInPlace(); err != nil || old == "" {
		return false, err
	}
	defer os.Remove(filepath.Dir(h.SkillFile()))
	return true, os.Remove(h.SkillFile())
}
