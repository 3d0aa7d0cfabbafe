package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"tableserver/internal/protocol"
)

var httpClient = func() *http.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.ResponseHeaderTimeout = 30 * time.Second
	return &http.Client{Transport: transport}
}()

// History downloads a table's whole history. The secret, a token or the host key, is needed only if it has a password.
func History(ctx context.Context, link Link, secret string) (io.ReadCloser, error) {
	return request(ctx, http.MethodGet, link.Route("history"), secret, nil)
}

// request gives the body of a success. A server's refusal comes back as a *protocol.Refusal.
func request(ctx context.Context, method, address, secret string, body io.Reader) (io.ReadCloser, error) {
	r, err := http.NewRequestWithContext(ctx, method, address, body)
	if err != nil {
		return nil, err
	}
	if secret != "" {
		r.Header.Set("Authorization", "Bearer "+secret)
	}
	response, err := httpClient.Do(r)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return nil, fmt.Errorf("cannot reach %s: %w", r.URL.Host, failure.Err)
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return response.Body, nil
	}
	defer func() { _ = response.Body.Close() }()
	return nil, refusalIn(response)
}

func refusalIn(response *http.Response) error {
	var refusal protocol.Refusal
	if json.NewDecoder(io.LimitReader(response.Body, protocol.MaxBodyBytes)).Decode(&refusal) != nil || refusal.Code == "" {
		return fmt.Errorf("%s answered with status %d, and not as a tableserver would", response.Request.URL.Host, response.StatusCode)
	}
	refusal.Message = protocol.CleanText(refusal.Message)
	return &refusal
}
