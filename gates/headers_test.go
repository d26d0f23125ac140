package gates_test

import (
	"net/http"
	"slices"
	"testing"

	"browser-gateway/config"
	"browser-gateway/gates"
)

func TestHeadersAreDecidedAtEachRedirect(t *testing.T) {
	cfg, err := config.Load(map[string]string{
		config.Prefix + "SECRET_API": "tulip", config.Prefix + "SECRET_API_HOSTS": "api.example", config.Prefix + "HEADER_API": "X-Key: {{secret:API}}",
	})
	if err != nil {
		t.Fatal(err)
	}
	hops := []string{"https://api.example/", "https://eu.api.example/", "http://api.example/", "https://notapi.example/", "https://api.example.evil.example/"}
	var sent []string
	client := http.Client{Transport: gates.NewGuard(cfg).WithHeaders(gates.RoundTripFunc(func(r *http.Request) (*http.Response, error) {
		if sent = append(sent, r.Header.Get("X-Key")); len(sent) == len(hops) {
			return &http.Response{StatusCode: http.StatusOK, Request: r}, nil
		}
		return &http.Response{StatusCode: http.StatusFound, Header: http.Header{"Location": {hops[len(sent)]}}, Request: r}, nil
	}))}
	if _, err := client.Get(hops[0]); err != nil || !slices.Equal(sent, []string{"tulip", "tulip", "", "", ""}) {
		t.Errorf("sent %q, %v", sent, err)
	}
}
