package reconcile

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"regexp"
	"strings"

	"github.com/trueup/trueup/reconcile/internal/mark"
)

var notInOwner = regexp.MustCompile(`[^a-z0-9]+`)

// OwnerName makes a valid [Reconciler.Owner] from any text, such as a namespace
// and a name. It is readable as far as it fits and ends in a digest, so that
// different parts give different owners. No release changes the result.
func OwnerName(parts ...string) string {
	const readable, digits = 27, 12
	slug := strings.Trim(notInOwner.ReplaceAllString(strings.ToLower(strings.Join(parts, "-")), "-"), "-")
	if slug == "" || slug[0] < 'a' {
		slug = "x" + slug
	}
	sum := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(sum, "%d:%s", len(part), part)
	}
	return slug[:min(len(slug), readable)] + "-" + strings.ToLower(base32.StdEncoding.EncodeToString(sum.Sum(nil))[:digits])
}

// ValidateOwner reports what is wrong with name as a [Reconciler.Owner], if anything.
func ValidateOwner(name string) error {
	if !mark.ValidOwner(name) {
		return Invalid("Owner", "%q must be a lower-case letter, then up to 39 such letters, digits or hyphens", name)
	}
	return nil
}
