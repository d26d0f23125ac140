package export

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"browser-gateway/config"
	"browser-gateway/engines/browser/step"
	"browser-gateway/engines/task"
	"browser-gateway/evidence/checks"
)

func (d *draft) yaml() ([]byte, error) {
	root := &yaml.Node{Kind: yaml.MappingNode, HeadComment: d.heading()}
	add := func(key string, value *yaml.Node) { root.Content = append(root.Content, text(key), value) }
	add("version", number(1))
	add("name", text(d.name))
	add("url", withRemark(text(d.start.value), d.start.remark))
	if d.profile != "" {
		add("profile", text(d.profile))
	}
	if d.timeout != 0 {
		add("timeout_ms", number(d.timeout.Milliseconds()))
	}
	if len(d.steps) > 0 {
		add("max_retries", withRemark(number(task.MaxRetries), "a replay is quicker than an agent, so a target may be late"))
		add("steps", list(d.steps, stepNode))
	}
	add("expect", list(d.checks, checkNode))

	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(root), encoder.Close())
	return out.Bytes(), err
}

func (d *draft) heading() string {
	lines := []string{
		"The checks are proposed from what the steps did once, so read them before you rely on them.",
		"Run it with `browser-gateway task FILE`. A local host needs --base-url, and a url that starts with / is then on that host.",
	}
	var secrets []string
	for _, s := range d.steps {
		for _, match := range config.SecretPlaceholder.FindAllStringSubmatch(s.value.Value, -1) {
			secrets = append(secrets, fmt.Sprintf("It needs %sSECRET_%s and %[1]sSECRET_%[2]s_HOSTS.", config.Prefix, strings.ToUpper(match[1])))
		}
	}
	slices.Sort(secrets)
	return strings.Join(slices.Concat(lines, slices.Compact(secrets), d.remarks), "\n")
}

// text is on one line, whatever it holds.
func text(value string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value}
	if strings.ContainsFunc(value, func(c rune) bool { return !strconv.IsPrint(c) }) {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

func number(value int64) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Value: strconv.FormatInt(value, 10)}
}

func withRemark(node *yaml.Node, remark string) *yaml.Node {
	node.LineComment = remark
	return node
}

func list[T any](entries []remarked[T], nodeOf func(T) *yaml.Node) *yaml.Node {
	node := &yaml.Node{Kind: yaml.SequenceNode}
	for _, entry := range entries {
		node.Content = append(node.Content, withRemark(nodeOf(entry.value), entry.remark))
	}
	return node
}

// object takes names and values in turn, and leaves out the empty ones.
func object(fields ...string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
	for pair := range slices.Chunk(fields, 2) {
		if pair[1] != "" {
			node.Content = append(node.Content, text(pair[0]), text(pair[1]))
		}
	}
	return node
}

// stepNode is a sentence if that reads back as the same step.
func stepNode(s step.Step) *yaml.Node {
	if again, err := step.Parse(s.Sentence()); err == nil && again == s {
		return text(s.Sentence())
	}
	return object("do", s.Do, "target", s.Target, "value", s.Value)
}

func checkNode(c checks.Check) *yaml.Node {
	sentence := c.Kind + " " + c.Value
	if c.Kind == checks.Text {
		sentence = c.Kind + ` "` + c.Value + `"`
	}
	if again, err := task.ParseCheck(sentence); err == nil && again == c {
		return text(sentence)
	}
	return object("kind", c.Kind, "value", c.Value)
}
