package parity

import (
	"math/big"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/wasm/throne/launch"
)

func TestALaunchersFirstBuyDeliversItsPreview(t *testing.T) {
	t.Parallel()
	e := newExchange(t, devchain.DemoForTest(t))
	random := rand.New(rand.NewPCG(4663, 9))
	form := launch.Form{Name: "First"}
	for i := range 12 {
		form.Symbol, form.Cut = "FIRST"+strconv.Itoa(i), []string{"0", "0.37", "1", "5"}[i%4]
		form.Opening = launch.OpeningForm{Amount: "7e" + strconv.Itoa(2+i), Price: strconv.Itoa(1 + random.IntN(40)), PriceOfAll: true}
		form.FirstBuy = strconv.FormatUint(1+random.Uint64N(9e18)>>(4*i), 10) + " wei"
		l, intent := e.launchIntent(form)
		plan, _ := e.lastStep(devchain.Trader, intent)
		pooled := e.balance(common.Address{}, e.chain.Deployment.PoolManager)
		e.sign(devchain.Trader, &plan)

		_, ticker := e.tickerMarket(form.Symbol)
		paid := new(big.Int).Sub(e.balance(common.Address{}, e.chain.Deployment.PoolManager), pooled)
		if ticker.Viewer.TokenBalance != l.FirstBuy.Received || paid.Cmp(l.FirstBuy.Paid.ToBig()) != 0 || ticker.Info.Holder != devchain.Trader {
			t.Errorf("%+v: paid %s for %s, previewed as %+v", form, paid, ticker.Viewer.TokenBalance.Dec(), l.FirstBuy)
		}
	}

	form.Symbol = "PLAIN"
	_, intent := e.launchIntent(form)
	e.chain.Deployment.LaunchAndBuy = common.Address{}
	_, err := intent(t.Context(), devchain.Trader)
	e.wantError(err, "launch without a first buy")
}
