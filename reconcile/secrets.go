package reconcile

import (
	"errors"
	"sync"

	"github.com/trueup/trueup/internal/redact"
	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// secrets hides texts in errors, where a device may echo them.
type secrets func() (hide func(string) string)

// secretsOf covers what is desired, and what was read of the objects to be
// written: an update or a restore sends those values back. Any of read may be nil.
func secretsOf(wanted *desired.Set, read ...*actual.Object) secrets {
	const shortest = 4 // shorter texts would match by chance and garble the message
	return sync.OnceValue(func() func(string) string {
		var texts []string
		for _, o := range wanted.All {
			texts = append(texts, o.Kind.Schema.Secrets(o.Value)...)
		}
		for _, o := range read {
			if o != nil {
				texts = append(texts, o.Kind.Schema.Secrets(o.Value)...)
			}
		}
		var all redact.Secrets
		all.Add(lists.Filter(texts, func(text string) bool { return len(text) >= shortest })...)
		return all.Replacer(schema.SecretText)
	})
}

func (s secrets) hide(text string) string { return s()(text) }

// redact makes a stage's error fit for the caller.
func (s secrets) redact(err error) error {
	if err = publicError(err); err == nil {
		return nil
	}
	text := s.hide(err.Error())
	if text == err.Error() {
		return err
	}
	return &redactedError{text, err, s}
}

type redactedError struct {
	text    string
	err     error
	secrets secrets
}

func (e *redactedError) Error() string { return e.text }
func (e *redactedError) Unwrap() error { return e.err }

// As gives redacted copies of the errors that callers look for, and then print.
func (e *redactedError) As(target any) bool {
	switch found := target.(type) {
	case **DeviceError:
		if errors.As(e.err, found) {
			refusal := **found
			refusal.Operation, refusal.Message = e.secrets.hide(refusal.Operation), e.secrets.hide(refusal.Message)
			*found = &refusal
			return true
		}
	case **InputError:
		if errors.As(e.err, found) {
			cause := **found
			cause.Err = e.secrets.redact(cause.Err)
			*found = &cause
			return true
		}
	}
	return false
}
