package cdp

import (
	"context"
	"encoding/json"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"browser-gateway/engines/browser/driver"
)

// run calls the function in the frame, with any leading arguments before the call's own.
func (f *frame) run(ctx context.Context, c driver.Call, byValue bool, leading ...*runtime.CallArgument) (*runtime.RemoteObject, error) {
	argument, err := json.Marshal(c.Argument)
	if err != nil {
		return nil, err
	}
	result, err := call(ctx, f.session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		FunctionDeclaration: c.Function, Arguments: append(leading, &runtime.CallArgument{Value: argument}),
		UniqueContextID: f.unique, AwaitPromise: new(true), ReturnByValue: &byValue,
	})
	if err == nil && result.ExceptionDetails != nil {
		err = driver.ScriptError(describeException(result.ExceptionDetails))
	}
	return result.Result, err
}

func (fs *frames) Eval(ctx context.Context, c driver.Call) (json.RawMessage, error) {
	f, err := fs.frame(ctx, c)
	if err != nil {
		return nil, err
	}
	result, err := f.run(ctx, c, true)
	if err != nil {
		return nil, err
	}
	if len(result.Value) == 0 {
		return json.RawMessage("null"), nil
	}
	return json.RawMessage(result.Value), nil
}

func (fs *frames) Child(ctx context.Context, c driver.Call) (driver.Frame, error) {
	f, err := fs.frame(ctx, c)
	if err != nil {
		return "", err
	}
	element, err := f.run(ctx, c, false)
	if err != nil {
		return "", err
	}
	if element.ObjectID == "" {
		return "", driver.ErrNavigated
	}
	defer send(f.session, runtime.ReleaseObject, runtime.ReleaseObjectParams{ObjectID: element.ObjectID})
	described, err := call(ctx, f.session, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: element.ObjectID})
	if err != nil {
		return "", err
	}
	if described.Node.FrameID == "" {
		return "", driver.ErrNavigated
	}
	return driver.Frame(described.Node.FrameID), nil
}

func (fs *frames) ClosedRoots(ctx context.Context, c driver.Call) error {
	f, err := fs.frame(ctx, c)
	if err != nil || !fs.declaresRoots(ctx, f, c.Frame) {
		return err
	}
	document, err := f.run(ctx, driver.Call{Function: "() => document"}, false)
	if err != nil {
		return err
	}
	defer send(f.session, runtime.ReleaseObject, runtime.ReleaseObjectParams{ObjectID: document.ObjectID})
	tree, err := call(ctx, f.session, dom.DescribeNode, dom.DescribeNodeParams{
		ObjectID: document.ObjectID, Depth: new(int64(-1)), Pierce: new(true),
	})
	if err != nil {
		return err
	}
	for _, id := range closedRoots(tree.Node, nil) {
		root, err := call(ctx, f.session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: id, ExecutionContextID: f.world})
		if err == nil {
			_, err = f.run(ctx, c, true, &runtime.CallArgument{ObjectID: root.Object.ObjectID})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// declaresRoots searches the frame's markup, which costs far less than listing its nodes.
func (fs *frames) declaresRoots(ctx context.Context, f *frame, name driver.Frame) bool {
	const mark = "shadowrootmode"
	if request := fs.topRequest.Load(); request != nil && name == "" { // the response is at hand, where a resource is loaded again
		if found, err := call(ctx, f.session, network.SearchInResponseBody, network.SearchInResponseBodyParams{RequestID: *request, Query: mark}); err == nil {
			return len(found.Result) > 0
		}
	}
	var address string
	if where, err := f.run(ctx, driver.Call{Function: "() => document.URL"}, true); err == nil {
		_ = decode(where.Value, &address) // without it the search fails, and all is listed
	}
	found, err := call(ctx, f.session, page.SearchInResource, page.SearchInResourceParams{FrameID: fs.idOf(name), URL: address, Query: mark})
	return err != nil || len(found.Result) > 0
}

func closedRoots(node *cdp.Node, found []cdp.BackendNodeID) []cdp.BackendNodeID {
	if node.ShadowRootType == "closed" {
		found = append(found, node.BackendNodeID)
	}
	for _, child := range append(node.ShadowRoots, node.Children...) {
		found = closedRoots(child, found)
	}
	return found
}
