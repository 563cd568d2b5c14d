package gridscale

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/trueup/trueup/gridscale/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// serverEffect is the one place that decides whether a server stops: an update
// goes by the risks that it gives.
func (c *cloud) serverEffect(change reconcile.FieldChange[Server]) reconcile.Effect {
	switch {
	case !change.Old.Power:
		return reconcile.Effect{}
	case c.needsOff(change):
	case slices.ContainsFunc(movedStorages(change), ServerStorage.isLocal):
		return reconcile.Effect{Risk: reconcile.DataLoss, Reason: "a local storage keeps its data only on its running server"}
	default:
		return reconcile.Effect{}
	}
	effect := reconcile.Effect{Risk: reconcile.Downtime, Reason: "the server is stopped and started again"}
	if !change.New.Power {
		effect.Reason = "the server is stopped"
	}
	if slices.ContainsFunc(change.Old.Storages, ServerStorage.isLocal) {
		effect.Risk |= reconcile.DataLoss
		effect.Reason += ", which wipes its local storage"
	}
	return effect
}

func (c *cloud) needsOff(change reconcile.FieldChange[Server]) bool {
	switch change.Difference.Field {
	case "availability_zone":
		return c.disableHotplug
	case "storages":
		return slices.ContainsFunc(movedStorages(change), func(s ServerStorage) bool {
			return c.disableHotplug || s.boots() || change.Old.Legacy || change.Old.HardwareProfile == ProfileLegacy
		})
	}
	return true
}

// movedStorages gives all that are attached if the difference attaches one, and
// all that are detached if it detaches one.
func movedStorages(change reconcile.FieldChange[Server]) []ServerStorage {
	if change.Difference.Field != "storages" {
		return nil
	}
	storages := reconcile.DiffList(change.Old.Storages, change.New.Storages)
	return map[reconcile.Edit][]ServerStorage{reconcile.Added: storages.Added, reconcile.Removed: storages.Removed}[change.Difference.Edit]
}

func (c *cloud) createServer(ctx context.Context, request reconcile.CreateRequest[Server]) error {
	server, err := c.servers().Create(ctx, request)
	if err == nil {
		err = c.updateAttachments(ctx, Server{UUID: server.UUID}, server)
	}
	if err == nil && server.Power {
		err = c.switchPower(ctx, server.UUID, true)
	}
	return err
}

func (c *cloud) updateServer(ctx context.Context, request reconcile.UpdateRequest[Server]) error {
	current, desired := request.Current, request.Desired
	stops := slices.ContainsFunc(request.Differences, func(d reconcile.Difference) bool { return d.Effect.Risk.Has(reconcile.Downtime) })
	if stops {
		if err := c.checkTargets(ctx, current, desired); err != nil {
			return err
		}
		if err := c.stop(ctx, current.UUID); err != nil {
			return err
		}
	}
	err := c.reshape(ctx, request)
	switch starts := desired.Power && (stops || !current.Power); {
	case err == nil && starts && !request.Interim:
		if err = c.switchPower(ctx, current.UUID, true); err != nil && stops {
			return fmt.Errorf("the server was changed, but %s: %w", leftOff(err), err)
		}
	case err != nil && starts && stops && !errors.Is(err, reconcile.ErrOutcomeUnknown):
		// A refused change must not leave the server down. After an unclear one the
		// engine looks and carries on, within the same cycle.
		if startErr := c.switchPower(ctx, current.UUID, true); startErr != nil {
			return fmt.Errorf("%w; the server is still off: %s", err, startErr.Error())
		}
		return fmt.Errorf("%w; the server was started again", err)
	case err != nil && starts && stops:
		return fmt.Errorf("%w; the server is left off", err)
	}
	return err
}

func leftOff(startErr error) string {
	if errors.Is(startErr, reconcile.ErrOutcomeUnknown) {
		return "may be left off"
	}
	return "is left off"
}

// reshape changes everything but the power.
func (c *cloud) reshape(ctx context.Context, request reconcile.UpdateRequest[Server]) error {
	steps := []func() error{
		func() error { return c.servers().Update(ctx, request) },
		func() error { return c.updateAttachments(ctx, request.Current, request.Desired) },
	}
	if request.Changed("hardware_profile_config") {
		request.Desired.HardwareProfile = ProfileCustom
	}
	if len(request.Current.Storages) > request.Desired.storageLimit() {
		slices.Reverse(steps) // the new hardware has no room for them all
	}
	return vendorkit.InTurn(steps...)
}

func (c *cloud) deleteServer(ctx context.Context, request reconcile.DeleteRequest[Server]) error {
	if request.Current.Power {
		if err := c.stop(ctx, request.Current.UUID); err != nil {
			return err
		}
	}
	err := c.servers().Delete(ctx, request)
	if err != nil && request.Current.Power {
		return fmt.Errorf("%w; the server is left off", err)
	}
	return err
}

// stop asks the guest to shut down, and cuts the power if it has not in time. The
// time starts once the guest has been asked, and covers a request that stays
// pending or fails.
func (c *cloud) stop(ctx context.Context, uuid string) error {
	accepted, err := c.Do(ctx, rest.Request{Method: http.MethodPatch, Path: api.Path(kindServer, uuid) + "/shutdown", Body: codec.Object{}})
	if isAlreadySo(err) {
		return nil
	}
	if err != nil && !api.HasStatus(err, http.StatusConflict) { // another shutdown is under way
		return err
	}
	grace, cancel := context.WithTimeout(ctx, c.shutdownTimeout)
	defer cancel()
	if err == nil {
		_ = c.Follow(grace, accepted) // the power says how it went
	}
	err = c.awaitPower(grace, uuid, false, rest.Wait{For: "server " + uuid + " to shut down", Timeout: c.shutdownTimeout})
	if err != nil && grace.Err() != nil && ctx.Err() == nil {
		return c.switchPower(ctx, uuid, false)
	}
	return err
}

func (c *cloud) switchPower(ctx context.Context, uuid string, on bool) error {
	err := c.Write(ctx, http.MethodPatch, api.Path(kindServer, uuid)+"/power", codec.Object{"power": on})
	switch {
	case isAlreadySo(err):
		return nil
	case err != nil:
		return err
	}
	return c.awaitPower(ctx, uuid, on, rest.Wait{For: "the power of server " + uuid + " to change"})
}

// awaitPower exists because a request can be done before the power has changed.
func (c *cloud) awaitPower(ctx context.Context, uuid string, on bool, wait rest.Wait) error {
	return c.Await(ctx, wait, func(ctx context.Context) (bool, error) {
		var state struct {
			Power *bool `json:"power"`
		}
		_, err := c.Do(ctx, rest.Request{Path: api.Path(kindServer, uuid) + "/power", Into: &state})
		return err == nil && state.Power != nil && *state.Power == on, err
	})
}

func isAlreadySo(err error) bool {
	refusal, ok := errors.AsType[*reconcile.DeviceError](err)
	return ok && strings.Contains(refusal.Message, "already in the requested power state")
}
