package hardware

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/printable"
)

// needs is the outcome of a probe that cannot be made. It completes "it needs".
type needs string

func (n needs) Error() string { return "it needs " + string(n) }

const held, differs, failed, notChecked = "held", "differs", "FAILED", "not checked"

// report is for sending in, so the device's words reach it only through anonymous.
type report struct {
	out    io.Writer
	counts map[string]int
}

func (r report) add(p probe, outcome error) {
	verdict := failed
	switch {
	case outcome == nil:
		verdict = held
	case errors.As(outcome, new(needs)):
		verdict = notChecked
	case p.tolerated:
		verdict = differs
	}
	r.counts[verdict]++
	if verdict == notChecked {
		fmt.Fprintf(r.out, "%s: %s\n%10s%s\n", verdict, p.assumption, "", outcome)
		return
	}
	fmt.Fprintf(r.out, "%-8s%s\n", verdict, p.assumption)
	if outcome != nil {
		for line := range strings.SplitSeq(strings.TrimSpace(anonymous(outcome.Error())), "\n") {
			fmt.Fprintf(r.out, "%10s%s\n", "", printable.Text(line))
		}
	}
}

func (r report) end() error {
	fmt.Fprintf(r.out, "\nIn all: %d held, %d differ, %d failed, %d not checked.\n", r.counts[held], r.counts[differs], r.counts[failed], r.counts[notChecked])
	if r.counts[failed] > 0 {
		return fmt.Errorf("assumptions that the client needs and that did not hold: %d", r.counts[failed])
	}
	return nil
}

// privateVariables say where the device is, and who uses it.
var privateVariables = []string{
	"NS_URL", "NS_LOGIN", "NS_PASSWORD", "NS_PARTITION", "BIGIP_HOST", "BIGIP_USER", "BIGIP_PASSWORD", "BIGIP_DEVICE_GROUP",
	"GOOGLE_PROJECT", "GOOGLE_OAUTH_ACCESS_TOKEN", "GOOGLE_COMPUTE_CUSTOM_ENDPOINT", "GRIDSCALE_URL", "GRIDSCALE_UUID", "GRIDSCALE_TOKEN",
	drainURLVariable,
}

var (
	ipLike = regexp.MustCompile(`(?i)\d+(\.\d+){3}|[0-9a-f]*(:[0-9a-f]*){2,}[0-9a-f]`)
	// identifying finds URLs, mail addresses, host names, UUIDs and project numbers.
	identifying = regexp.MustCompile(`https?://[^/\s"]+|[\w.+-]+@[\w.-]+|\b[a-z0-9-]+(\.[a-z0-9-]+)+\.[a-z]{2,}\b|\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b\d{11,}\b`)
	isShortWord = regexp.MustCompile(`^\w{1,4}$`).MatchString
	// ownAddress is true of those that the probes write.
	ownAddress = regexp.MustCompile(`(?i)^(192\.0\.2\.20\d|2001:db8:.*201)$`).MatchString
)

// anonymous takes credentials and addresses out of text.
func anonymous(text string) string {
	const hidden = "[hidden]"
	var values []string
	for _, name := range privateVariables {
		values = append(values, strings.TrimSpace(os.Getenv(name)))
		for _, address := range listIn(name) {
			if !strings.Contains(address, "://") {
				address = "//" + address
			}
			if parsed, err := url.Parse(address); err == nil {
				values = append(values, parsed.Hostname())
			}
		}
	}
	slices.SortFunc(values, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, value := range values {
		if isShortWord(value) { // such as "ha", which is within other words by chance
			text = regexp.MustCompile(`\b`+value+`\b`).ReplaceAllString(text, hidden)
		} else if value != "" {
			text = strings.ReplaceAll(text, value, hidden)
		}
	}
	return ipLike.ReplaceAllStringFunc(identifying.ReplaceAllString(text, hidden), func(match string) string {
		if _, err := netip.ParseAddr(match); ownAddress(match) || err != nil && strings.Count(match, ":") == 2 { // a time of day
			return match
		}
		return hidden
	})
}

func listIn(variable string) []string {
	return strings.Fields(strings.ReplaceAll(os.Getenv(variable), ",", " "))
}

// anonymousError is for the error that ends a run, which is printed below the report.
type anonymousError struct{ error }

func (e anonymousError) Error() string { return anonymous(e.error.Error()) }
func (e anonymousError) Unwrap() error { return e.error }
