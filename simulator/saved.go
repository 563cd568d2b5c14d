package simulator

import (
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/trueup/trueup/internal/printable"
)

// MaxSavedSize is the most bytes that a saved configuration may have.
const MaxSavedSize = 32 << 20

// Saved is a device's saved configuration, such as ns.conf or bigip.conf.
type Saved struct {
	// Name is what messages call it.
	Name   string
	Reader io.Reader
}

// Text reads all of it, as UTF-8 with LF line ends. A byte-order mark may say
// that it is UTF-16.
func (s Saved) Text() (string, error) {
	data, err := io.ReadAll(io.LimitReader(s.Reader, MaxSavedSize+1))
	if err == nil && len(data) > MaxSavedSize {
		err = fmt.Errorf("it is larger than %d MiB", MaxSavedSize>>20)
	}
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", printable.Text(s.Name), err)
	}
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	if strings.ContainsRune(text, 0) {
		return "", fmt.Errorf("%s: it is not text; if it is an archive, unpack it", printable.Text(s.Name))
	}
	return text, nil
}

// Skipped is a line of a saved configuration that was not loaded, or not all of it.
type Skipped struct {
	File string
	Line int
	// Subject is what the line is about. It holds no value, since any may be secret.
	Subject string
	Cause   string
}

// String gives one line that is safe to print.
func (s Skipped) String() string {
	const longest = 400
	cause := s.Cause
	if s.Subject != "" {
		cause = s.Subject + ": " + cause
	}
	return printable.Shortened(printable.Text(fmt.Sprintf("%s:%d: %s", s.File, s.Line, cause)), longest)
}
