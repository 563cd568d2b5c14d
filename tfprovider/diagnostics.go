package tfprovider

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/trueup/trueup/reconcile"
)

// report adds err, if there is one, and says whether there was.
func report(diagnostics *diag.Diagnostics, err error) bool {
	switch {
	case err == nil:
	case errors.Is(err, reconcile.ErrInvalid):
		diagnostics.AddError("Invalid configuration", err.Error())
	case errors.Is(err, reconcile.ErrBlocked):
		diagnostics.AddError("The change is blocked", err.Error())
	default:
		diagnostics.AddError("The operation failed", err.Error())
	}
	return err != nil
}

// blocked is nil if there are no blockers. Otherwise it says how a configuration lifts them.
func blocked(blockers ...reconcile.Blocker) error {
	if len(blockers) == 0 {
		return nil
	}
	var lines []string
	var needed reconcile.Permission
	for _, b := range blockers {
		lines, needed = append(lines, b.String()), needed|b.Permission
		for _, difference := range b.Differences {
			lines = append(lines, "  "+difference.String())
		}
	}
	if needed != 0 {
		list := `["` + strings.ReplaceAll(needed.String(), ",", `", "`) + `"]`
		lines = append(lines, "", fmt.Sprintf("To permit it, add trueup = { allow = %s } to the resource, or allow = %[1]s to the provider.", list))
	}
	return fmt.Errorf("%w:\n%s", reconcile.ErrBlocked, strings.Join(lines, "\n"))
}

// inputErrors lists the faults that err joins.
func inputErrors(err error) (all []*reconcile.InputError) {
	switch err := err.(type) { //nolint:errorlint // errors.As would find only the first
	case *reconcile.InputError:
		return []*reconcile.InputError{err}
	case interface{ Unwrap() error }:
		return inputErrors(err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, inner := range err.Unwrap() {
			all = append(all, inputErrors(inner)...)
		}
	}
	return all
}
