package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/spf13/cobra"

	"throne/cmd/throne/internal/checkapi"
	"throne/cmd/throne/internal/serving"
	"throne/cmd/throne/internal/x402"
	"throne/internal/weburl"
	"throne/wasm/amount"
)

func newServeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the position and contract checks over HTTP, free or for x402 payments",
		Long: `Serve the position and contract checks over HTTP, free or for x402 payments.

The checks are GET /position?symbol=…&holder=… and GET /contract?address=…. They are
free unless you give both --pay-to and --facilitator. An error, a refusal and an
unfinished check are never charged for.`,
		Example: `  throne assay serve --listen 8788
  throne assay serve --pay-to 0x… --pay-chain 8453 --facilitator https://facilitator.example.org`,
	}
	address := cmd.Flags().String("listen", "127.0.0.1:8788", "`[HOST:]PORT` to serve on; a port alone is loopback")
	charging := newPriceFlags(cmd)
	return assayCommand(cmd, func(r *assayRun, _ []string) error {
		r.Progress = nil
		api := &checkapi.API{Assay: r.Service, File: &r.file, Log: slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))}
		if err := charging.applyTo(api); err != nil {
			return err
		}
		listener, err := serving.Listen(cmd.Context(), *address)
		if err != nil {
			return err
		}
		cmd.PrintErrf("Serving checks at http://%s\n", listener.Addr())
		if s := api.Seller; s != nil {
			cmd.PrintErrf("They are paid to %s in the token %s on chain %d.\n", s.PayTo, s.Asset.Address, s.Asset.ChainID)
		}
		return serving.Serve(cmd.Context(), listener, api, checkapi.MaxExchange)
	})
}

// priceFlags say who is paid, in what and how much.
type priceFlags struct {
	cmd                               *cobra.Command
	payTo, facilitator, token, origin string
	position, contract                string
	asset                             x402.Asset
	decimals                          uint8
}

func newPriceFlags(cmd *cobra.Command) *priceFlags {
	p, flags := &priceFlags{cmd: cmd}, cmd.Flags()
	flags.StringVar(&p.payTo, "pay-to", "", "`ADDRESS` that is paid")
	flags.StringVar(&p.facilitator, "facilitator", "", "`URL` of the x402 facilitator that checks and sends payments; there is no default")
	flags.Uint64Var(&p.asset.ChainID, "pay-chain", 0, "`ID` of the chain to be paid on (default the deployment's)")
	flags.StringVar(&p.token, "asset", "", "`ADDRESS` of an EIP-3009 token (default USDG on chain 4663 and USDC on 8453)")
	flags.StringVar(&p.asset.Name, "asset-name", "", "`NAME` in that token's EIP-712 domain")
	flags.StringVar(&p.asset.Version, "asset-version", "", "`VERSION` in that domain")
	flags.Uint8Var(&p.decimals, "asset-decimals", 6, "that token's decimals")
	flags.StringVar(&p.position, "position-price", "0.01", "`AMOUNT` for a position")
	flags.StringVar(&p.contract, "contract-price", "0.25", "`AMOUNT` for a contract check")
	flags.StringVar(&p.origin, "public-url", "", "`URL` at which buyers reach this server, if it is behind a proxy")
	cmd.MarkFlagsRequiredTogether("pay-to", "facilitator")
	cmd.MarkFlagsRequiredTogether("asset", "asset-name", "asset-version")
	return p
}

func (p *priceFlags) applyTo(api *checkapi.API) (err error) {
	given := p.cmd.Flags().Changed
	if !given("pay-to") {
		if given("position-price") || given("contract-price") || given("asset") || given("pay-chain") {
			return errors.New("a price needs --pay-to and --facilitator")
		}
		return nil
	}
	if !weburl.Split(p.facilitator).IsWeb() {
		return errors.New("--facilitator must be an http:// or https:// URL")
	}
	seller := &x402.Seller{Facilitator: p.facilitator, Log: api.Log}
	if seller.Asset, err = p.chooseAsset(cmp.Or(p.asset.ChainID, api.File.ChainID)); err != nil {
		return err
	}
	if seller.PayTo, err = amount.ParseAddressOn(p.payTo, seller.Asset.ChainID); err != nil {
		return fmt.Errorf("--pay-to: %w", err)
	}
	if seller.PayTo == (common.Address{}) || seller.PayTo == seller.Asset.Address {
		return errors.New("--pay-to: payments to that address would be lost")
	}
	if api.PositionPrice, err = p.price("--position-price", p.position); err != nil {
		return err
	}
	api.Seller, api.Origin = seller, strings.TrimRight(p.origin, "/")
	api.ContractPrice, err = p.price("--contract-price", p.contract)
	return err
}

func (p *priceFlags) chooseAsset(chainID uint64) (asset x402.Asset, err error) {
	if p.token == "" {
		asset, known := x402.Dollars[chainID]
		if !known || p.cmd.Flags().Changed("asset-decimals") {
			return asset, fmt.Errorf("name the token to be paid in on chain %d with --asset, --asset-name and --asset-version", chainID)
		}
		return asset, nil
	}
	asset = p.asset
	asset.ChainID = chainID
	if asset.Address, err = amount.ParseAddressOn(p.token, chainID); err != nil {
		return asset, fmt.Errorf("--asset: %w", err)
	}
	return asset, nil
}

func (p *priceFlags) price(flag, typed string) (uint256.Int, error) {
	price, err := amount.Parse(strings.TrimPrefix(typed, "$"), p.decimals)
	if err == nil && price.IsZero() {
		err = errors.New("a price must be above zero")
	}
	if err != nil {
		return price, fmt.Errorf("%s: %w", flag, err)
	}
	return price, nil
}
