package tfprovider

import (
	"context"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"google.golang.org/grpc"
)

// These are fixed by version 6 of Terraform's plugin protocol, and by go-plugin.
const (
	protocolVersion = 6
	cookieKey       = "TF_PLUGIN_MAGIC_COOKIE"
	cookieValue     = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2"
	mostBytes       = 256 << 20
	shutdownMethod  = "/plugin.GRPCController/Shutdown"
)

// Serve answers Terraform until that is done, and is all that a provider's main
// function has to call. What goes wrong after the last resource goes to Terraform's log.
func (p *Provider) Serve() {
	finish := func() {
		if err := p.Close(); err != nil {
			log.Printf("[ERROR] %v", err)
		}
	}
	defer finish()

	// The framework traces every attribute even if Terraform drops the lines, which takes most of a refresh's time.
	if os.Getenv("TF_LOG")+os.Getenv("TF_LOG_PROVIDER")+os.Getenv("TF_LOG_SDK") == "" {
		_ = os.Setenv("TF_LOG_SDK", "off") // the name is valid
	}

	terminated := make(chan os.Signal, 1)
	signal.Notify(terminated, syscall.SIGTERM)
	go func() {
		<-terminated
		finish()
		os.Exit(1)
	}()

	// Terraform waits for the answer to its request to shut down, but kills the process two
	// seconds later. A save can take longer, and providerserver.Serve has no earlier hook.
	beforeShutdown := func(ctx context.Context, request any, info *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (any, error) {
		if info.FullMethod == shutdownMethod {
			finish()
		}
		return handle(ctx, request)
	}
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: plugin.HandshakeConfig{ProtocolVersion: protocolVersion, MagicCookieKey: cookieKey, MagicCookieValue: cookieValue},
		Plugins:         plugin.PluginSet{"provider": &tf6server.GRPCProviderPlugin{Name: p.source, GRPCProvider: providerserver.NewProtocol6(p)}},
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(options, grpc.MaxRecvMsgSize(mostBytes), grpc.MaxSendMsgSize(mostBytes), grpc.UnaryInterceptor(beforeShutdown))...)
		},
	})
}
