package gridscale

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// serverEffect is the one place that decides whether a server stops: an update
// goes by the risks that it gives.
func (a *api) serverEffect(change reconcile.FieldChange[Server]) reconcile.Effect {
	switch {
	case !change.Old.Power:
		return reconcile.Effect{}
	case a.needsOff(change):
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

func (a *api) needsOff(change reconcile.FieldChange[Server]) bool {
	switch change.Difference.Field {
	case "availability_zone":
		return a.disableHotplug
	case "storages":
		return slices.ContainsFunc(movedStorages(change), func(s ServerStorage) bool {
			return a.disableHotplug || s.boots() || change.Old.Legacy || change.Old.HardwareProfile == ProfileLegacy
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

func (a *api) createServer(ctx context.Context, request reconcile.CreateRequest[Server]) error {
	server, err := a.servers().post(ctx, request)
	if err == nil {
		err = a.updateAttachments(ctx, Server{UUID: server.UUID}, server)
	}
	if err == nil && server.Power {
		err = a.switchPower(ctx, server.UUID, true)
	}
	return err
}

func (a *api) updateServer(ctx context.Context, request reconcile.UpdateRequest[Server]) error {
	current, desired := request.Current, request.Desired
	stops := slices.ContainsFunc(request.Differences, func(d reconcile.Difference) bool { return d.Effect.Risk.Has(reconcile.Downtime) })
	if stops {
		if err := a.checkTargets(ctx, current, desired); err != nil {
			return err
		}
		if err := a.stop(ctx, current.UUID); err != nil {
			return err
		}
	}
	err := a.reshape(ctx, request)
	switch starts := desired.Power && (stops || !current.Power); {
	case err == nil && starts && !request.Interim:
		return a.switchPower(ctx, current.UUID, true)
	case err != nil && starts && stops && !errors.Is(err, reconcile.ErrOutcomeUnknown):
		// A refused change must not leave the server down. After an unclear one the
		// engine looks and carries on, within the same cycle.
		if startErr := a.switchPower(ctx, current.UUID, true); startErr != nil {
			return fmt.Errorf("%w; the server is still off: %s", err, startErr.Error())
		}
		return fmt.Errorf("%w; the server was started again", err)
	}
	return err
}

// reshape changes everything but the power.
func (a *api) reshape(ctx context.Context, request reconcile.UpdateRequest[Server]) error {
	steps := []func() error{
		func() error { return a.servers().update(ctx, request) },
		func() error { return a.updateAttachments(ctx, request.Current, request.Desired) },
	}
	if request.Changed("hardware_profile_config") {
		request.Desired.HardwareProfile = ProfileCustom
	}
	if len(request.Current.Storages) > request.Desired.storageLimit() {
		slices.Reverse(steps) // the new hardware has no room for them all
	}
	return inTurn(steps...)
}

func inTurn(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (a *api) deleteServer(ctx context.Context, request reconcile.DeleteRequest[Server]) error {
	if request.Current.Power {
		if err := a.stop(ctx, request.Current.UUID); err != nil {
			return err
		}
	}
	return a.servers().remove(ctx, request)
}

// stop asks the guest to shut down, and cuts the power if it has not in time. The
// time starts once the guest has been asked, and covers a request that stays
// pending or fails.
func (a *api) stop(ctx context.Context, uuid string) error {
	accepted, err := a.do(ctx, rest.Request{Method: http.MethodPatch, Path: objectPath(kindServer, uuid) + "/shutdown", Body: document{}})
	if isAlreadySo(err) {
		return nil
	}
	if err != nil && !hasStatus(err, http.StatusConflict) { // another shutdown is under way
		return err
	}
	grace, cancel := context.WithTimeout(ctx, a.shutdownTimeout)
	defer cancel()
	if err == nil {
		_ = a.follow(grace, accepted) // the power says how it went
	}
	err = a.awaitPower(grace, uuid, false, rest.Wait{For: "server " + uuid + " to shut down", Timeout: a.shutdownTimeout})
	if err != nil && grace.Err() != nil && ctx.Err() == nil {
		return a.switchPower(ctx, uuid, false)
	}
	return err
}

func (a *api) switchPower(ctx context.Context, uuid string, on bool) error {
	err := a.write(ctx, http.MethodPatch, objectPath(kindServer, uuid)+"/power", document{"power": on})
	switch {
	case isAlreadySo(err):
		return nil
	case err != nil:
		return err
	}
	return a.awaitPower(ctx, uuid, on, rest.Wait{For: "the power of server " + uuid + " to change"})
}

// awaitPower exists because a request can be done before the power has changed.
func (a *api) awaitPower(ctx context.Context, uuid string, on bool, wait rest.Wait) error {
	return a.rest.Await(ctx, wait, func(ctx context.Context) (bool, error) {
		var state struct {
			Power *bool `json:"power"`
		}
		_, err := a.do(ctx, rest.Request{Path: objectPath(kindServer, uuid) + "/power", Into: &state})
		return err == nil && state.Power != nil && *state.Power == on, err
	})
}

func isAlreadySo(err error) bool {
	refusal, ok := errors.AsType[*reconcile.DeviceError](err)
	return ok && strings.Contains(refusal.Message, "already in the requested power state")
}
