//go:build hosts

package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	gt "browser-gateway/gateway/gatewaytest"
)

type toolCall struct {
	tool string
	args gt.Args
}

// scriptedModel makes its calls in order, then follows each cursor. It keeps all that a host has shown it.
type scriptedModel struct {
	mu       sync.Mutex
	calls    []toolCall
	made     int
	followed map[string]bool
	seen     strings.Builder
}

var cursorInReply = regexp.MustCompile(`pass cursor=(\S+)`)

func (m *scriptedModel) note(value gjson.Result) {
	if value.Type != gjson.JSON {
		m.seen.WriteString(value.Str + "\n")
		return
	}
	for _, part := range value.ForEach {
		m.note(part)
	}
}

// next is nil when there is no more to do, and for a request that offers none of our tools.
func (m *scriptedModel) next(request gjson.Result, conversation string) (_ *toolCall, id string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !strings.Contains(request.Raw, "browser_fetch") {
		return nil, ""
	}
	m.note(request.Get(conversation))
	for _, match := range cursorInReply.FindAllStringSubmatch(m.seen.String(), -1) {
		if !m.followed[match[1]] {
			m.followed[match[1]] = true
			m.calls = append(m.calls, toolCall{"browser_fetch", gt.Args{"cursor": match[1], "max_chars": 60000}})
		}
	}
	if m.made == len(m.calls) {
		return nil, ""
	}
	m.made++
	return &m.calls[m.made-1], fmt.Sprint("call_", m.made)
}

func (m *scriptedModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	request := gjson.ParseBytes(body)
	send := func(event gt.Args) {
		w.Header().Set("Content-Type", "text/event-stream")
		data, _ := json.Marshal(event)
		if event["type"] != nil {
			fmt.Fprintf(w, "event: %s\n", event["type"])
		}
		fmt.Fprintf(w, "data: %s\n\n", data)
	}
	switch {
	case strings.HasSuffix(r.URL.Path, "/messages"):
		m.asAnthropic(request, send)
	case strings.HasSuffix(r.URL.Path, "/responses"):
		m.asOpenAI(request, send)
	case strings.HasSuffix(r.URL.Path, ":streamGenerateContent"):
		m.asGemini(request, send)
	default:
		http.NotFound(w, r)
	}
}

func (c toolCall) arguments() string {
	text, _ := json.Marshal(c.args)
	return string(text)
}

func (m *scriptedModel) asAnthropic(request gjson.Result, send func(gt.Args)) {
	block, delta, stop := gt.Args{"type": "text", "text": ""}, gt.Args{"type": "text_delta", "text": "Done."}, "end_turn"
	call, id := m.next(request, "messages")
	if call != nil {
		block = gt.Args{"type": "tool_use", "id": id, "name": "mcp__browser__" + call.tool, "input": gt.Args{}}
		delta, stop = gt.Args{"type": "input_json_delta", "partial_json": call.arguments()}, "tool_use"
	}
	usage := gt.Args{"input_tokens": 1, "output_tokens": 1}
	send(gt.Args{"type": "message_start", "message": gt.Args{"id": "msg_" + id, "type": "message", "role": "assistant", "model": request.Get("model").Str, "content": []any{}, "usage": usage}})
	send(gt.Args{"type": "content_block_start", "index": 0, "content_block": block})
	send(gt.Args{"type": "content_block_delta", "index": 0, "delta": delta})
	send(gt.Args{"type": "content_block_stop", "index": 0})
	send(gt.Args{"type": "message_delta", "delta": gt.Args{"stop_reason": stop}, "usage": usage})
	send(gt.Args{"type": "message_stop"})
}

func (m *scriptedModel) asOpenAI(request gjson.Result, send func(gt.Args)) {
	item := gt.Args{"type": "message", "role": "assistant", "content": []gt.Args{{"type": "output_text", "text": "Done."}}}
	call, id := m.next(request, "input")
	if call != nil {
		item = gt.Args{"type": "function_call", "call_id": id, "namespace": "mcp__browser", "name": call.tool, "arguments": call.arguments()}
	}
	send(gt.Args{"type": "response.output_item.done", "item": item})
	send(gt.Args{"type": "response.completed", "response": gt.Args{"id": "resp_" + id}})
}

func (m *scriptedModel) asGemini(request gjson.Result, send func(gt.Args)) {
	part := gt.Args{"text": "Done."}
	if call, _ := m.next(request, "contents"); call != nil {
		part = gt.Args{"functionCall": gt.Args{"name": "mcp_browser_" + call.tool, "args": call.args}}
	}
	send(gt.Args{"candidates": []gt.Args{{"content": gt.Args{"role": "model", "parts": []gt.Args{part}}, "finishReason": "STOP"}}})
}
