package reconcile

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/trueup/trueup/internal/printable"
)

// secrets are the texts to keep out of errors, where a device may echo them.
type secrets func() []string

// Shorter texts would match by chance and garble the message.
const (
	shortestSecret     = 4
	shortestSecretLine = 16
)

// secrets covers the wishes, and what was read of the objects to be written: an
// update or a restore sends those values back.
func (w *wishes) secrets(written ...*entry) secrets {
	return sync.OnceValue(func() (texts []string) {
		collect := func(k *kind, object Object) {
			walk(k.fields, reflect.ValueOf(object), func(f *field, v reflect.Value) bool {
				switch {
				case !f.Secret, len(f.children) > 0:
				case f.shape == scalarShape:
					texts = appendSpellings(texts, v)
				default:
					for _, element := range v.Seq2() {
						texts = appendSpellings(texts, element)
					}
				}
				return true
			})
		}
		for _, want := range w.all {
			collect(want.kind, want.object)
		}
		for _, e := range written {
			if e.have != nil {
				collect(e.kind, e.have.object)
			}
		}
		slices.SortFunc(texts, func(a, b string) int { return len(b) - len(a) })
		return texts
	})
}

func appendSpellings(texts []string, v reflect.Value) []string {
	secret := scalarText(v)
	if deref(v).IsZero() || len(secret) < shortestSecret {
		return texts
	}
	quoted := strconv.Quote(secret)
	texts = append(texts, secret, printable.Text(secret), quoted[1:len(quoted)-1])
	for line := range strings.Lines(secret) {
		if line = strings.TrimSpace(line); len(line) >= shortestSecretLine {
			texts = append(texts, line)
		}
	}
	return texts
}

func (s secrets) hide(text string) string {
	for _, secret := range s() {
		text = strings.ReplaceAll(text, secret, secretText)
	}
	return text
}

func (s secrets) redact(err error) error {
	if err == nil {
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
			fault := **found
			fault.Err = e.secrets.redact(fault.Err)
			*found = &fault
			return true
		}
	}
	return false
}
