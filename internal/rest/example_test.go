package rest_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// All that a vendor with logins has to supply.
func Example() {
	mux := http.NewServeMux()
	mux.Handle("POST /login", answer(201, `{"sessionid":"f00d"}`))
	mux.Handle("POST /logout", answer(200, ""))
	mux.Handle("GET /server/{name}", answer(404, `{"code":"258","message":"No such resource"}`))
	device := httptest.NewServer(mux)
	defer device.Close()

	var client *rest.Client
	client, err := rest.New(rest.Config{
		URL:     device.URL,
		Secrets: rest.Secrets{Keys: []string{"sessionid"}},
		Classify: func(reply *rest.Reply) rest.Verdict {
			var body struct{ Code, Message string }
			if json.Unmarshal(reply.Body, &body) != nil {
				return rest.Verdict{}
			}
			verdict := rest.Verdict{Code: body.Code, Message: body.Message}
			switch body.Code {
			case "258":
				verdict.Outcome, verdict.Err = rest.Refused, reconcile.ErrNotFound
			case "293":
				verdict.Outcome = rest.Busy
			case "444":
				verdict.Outcome = rest.Expired
			}
			return verdict
		},
		Session: &rest.Session{
			Login: func(ctx context.Context) (rest.Token, error) {
				var reply struct{ SessionID string }
				body := map[string]string{"username": "admin", "password": "hunter2"}
				_, err := client.Do(ctx, rest.Request{Method: http.MethodPost, Path: "/login", Body: body, Into: &reply})
				return rest.Token{Value: reply.SessionID}, err
			},
			Authorize: func(header http.Header, token string) { header.Set("Cookie", "TOKEN="+token) },
			Logout: func(ctx context.Context, _ string) error {
				_, err := client.Do(ctx, rest.Request{Method: http.MethodPost, Path: "/logout"})
				return err
			},
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()

	var server struct{ Name string }
	_, err = client.Do(context.Background(), rest.Request{Path: "/server/" + rest.Escape("web #1"), Into: &server})
	fmt.Println(errors.Is(err, reconcile.ErrNotFound), err)
	// Output: true GET /server/web%20%231: No such resource (status 404, code 258)
}
