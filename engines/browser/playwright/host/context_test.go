package host

import (
	"sync/atomic"
	"testing"
	"testing/synctest"

	pw "github.com/mxschmitt/playwright-go"
)

type closablePage struct {
	pw.Page
	closed atomic.Bool
}

func (p *closablePage) Close(...pw.PageCloseOptions) error {
	p.closed.Store(true)
	return nil
}

func TestAPageThatNeverOpensIsTriedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stuck, second, unstick := new(closablePage), new(closablePage), make(chan struct{})
		var tried atomic.Bool
		got, err := firstPage(func() (pw.Page, error) {
			if tried.Swap(true) {
				return second, nil
			}
			<-unstick
			return stuck, nil
		})
		close(unstick)
		synctest.Wait()
		if err != nil || got != second || second.closed.Load() || !stuck.closed.Load() {
			t.Errorf("got the second: %v, with %v; closed the late one: %v", got == second, err, stuck.closed.Load())
		}
	})
}
