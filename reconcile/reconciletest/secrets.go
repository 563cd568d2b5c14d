package reconciletest

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"reflect"
	"strings"
	"sync"

	"github.com/trueup/trueup/reconcile"
)

// Shorter texts would turn up by chance.
const (
	shortestSecret     = 4
	shortestSecretLine = 16
)

// secretWatch checks promise 6. It is safe for concurrent use.
type secretWatch struct {
	mu sync.Mutex
	// sources says where each spelling of a secret comes from.
	sources map[string]string
	found   error
}

func (w *secretWatch) add(source, secret string) {
	if len(secret) < shortestSecret {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.sources == nil {
		w.sources = map[string]string{}
	}
	quoted := fmt.Sprintf("%q", secret)
	for _, spelling := range []string{secret, quoted[1 : len(quoted)-1], url.QueryEscape(secret), base64.StdEncoding.EncodeToString([]byte(secret))} {
		w.sources[spelling] = source
	}
	for line := range strings.Lines(secret) {
		// The first and last lines of a PEM key give nothing away.
		if line = strings.TrimSpace(line); len(line) >= shortestSecretLine && !strings.HasPrefix(line, "-----") {
			w.sources[line] = source
		}
	}
}

// learn adds the values of the objects' secret fields.
func (w *secretWatch) learn(driver *reconcile.Driver, objects []reconcile.Object) {
	for _, object := range objects {
		if bare := reconcile.Unwrap(object); bare != nil {
			w.learnValue(bare.ObjectID(), reconcile.Field{Fields: fieldsOf(driver, bare)}, reflect.ValueOf(bare))
		}
	}
}

func (w *secretWatch) learnValue(id reconcile.ID, f reconcile.Field, v reflect.Value) {
	switch v = reflect.Indirect(v); {
	case !v.IsValid(), !f.Secret && len(f.Fields) == 0:
	case v.Kind() == reflect.Struct:
		for _, child := range f.Fields {
			w.learnValue(id, child, v.FieldByName(child.GoName))
		}
	case v.Kind() == reflect.String:
		w.add(fmt.Sprintf("%s of %s", f.Path, id), v.String())
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		w.learnValue(id, f, reflect.ValueOf(string(v.Bytes())))
	case v.Kind() == reflect.Slice, v.Kind() == reflect.Map:
		for _, element := range v.Seq2() {
			w.learnValue(id, f, element)
		}
	}
}

func (w *secretWatch) search(output, text string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for spelling, source := range w.sources {
		if w.found == nil && strings.Contains(text, spelling) {
			w.found = broken(KeepsSecrets, "%s shows %s", output, source)
		}
	}
}

func (w *secretWatch) searchError(err error) {
	if err != nil {
		w.search("an error", err.Error())
	}
}

// searchReport looks at the text and the JSON of report.
func (w *secretWatch) searchReport(output string, report any) {
	w.search(output, fmt.Sprintf("%+v", report))
	if encoded, err := json.Marshal(report); err == nil {
		w.search("the JSON of "+output, string(encoded))
	}
}

// Write takes one record of a wire log.
func (w *secretWatch) Write(record []byte) (int, error) {
	w.search("the wire log", string(record))
	return len(record), nil
}

// leak returns the first finding since it was last called.
func (w *secretWatch) leak() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	found := w.found
	w.found = nil
	return found
}
