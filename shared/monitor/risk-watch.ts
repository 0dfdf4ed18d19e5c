/** The spread's risk over the coming horizon, and alerts on it. */
import { SECOND } from "../market/clock.ts";
import type { Window } from "../market/window.ts";
import { type ForecasterState, freshState, RiskForecaster } from "../risk/forecaster.ts";
import type { RiskModel } from "../risk/model.ts";
import type { Outlook } from "../risk/outlook.ts";
import { brief } from "../spelling.ts";
import type { Raise } from "./alarms.ts";
import type { AlertRule, MonitorSettings, PresentRisk } from "./types.ts";

type RiskRule = Extract<AlertRule, { barrier: number }>;

export interface RiskWatchState {
  readonly forecaster: ForecasterState;
  /** By rule, when the risk was last at its level. */
  readonly highAt: number[];
}

/** No backtest is kept. */
const questions = { quantiles: [] };

export const startRisk = (model: RiskModel): RiskWatchState => ({
  forecaster: freshState(model, questions),
  highAt: [],
});

export class RiskWatch {
  readonly forecaster: RiskForecaster;
  readonly #settings: MonitorSettings;
  readonly #rules: readonly (readonly [number, RiskRule])[];
  readonly #highAt: number[];
  readonly #raise: Raise;

  constructor(hours: Window, settings: MonitorSettings, { forecaster, highAt }: RiskWatchState, raise: Raise) {
    this.#settings = settings;
    this.#rules = [...settings.alerts.entries()].filter((entry): entry is [number, RiskRule] => "barrier" in entry[1]);
    this.#highAt = highAt;
    this.#raise = raise;
    this.forecaster = new RiskForecaster(hours, questions, forecaster);
    if (this.#rules.length > 0) this.forecaster.onStep = (time, outlook) => this.#judge(time, outlook);
  }

  get due(): number {
    return this.#rules.length > 0 ? this.forecaster.nextStep : Infinity;
  }

  present(): PresentRisk | null {
    const present = this.forecaster.present();
    if (!present) return null;
    const { outlook, intervalOf } = present;
    const { horizon, quantiles } = this.#settings;
    const barriers = [...new Set(this.#rules.map(([, { barrier }]) => barrier))];
    return {
      horizon,
      next: quantiles.map((quantile) => ({ quantile, estimate: outlook.quantile(quantile) })),
      exceedance: barriers.map((barrier) => ({
        barrier,
        probability: outlook.chanceOf(barrier),
        ...intervalOf(barrier),
      })),
    };
  }

  save(): RiskWatchState {
    return { forecaster: this.forecaster.save(), highAt: this.#highAt };
  }

  /** A rule fires again only once the risk has stayed below its level for a whole horizon. */
  #judge(at: number, outlook: Outlook): void {
    const { horizon } = this.#settings;
    for (const [rule, { barrier, probability: level }] of this.#rules) {
      const probability = outlook.chanceOf(barrier);
      if (probability < level) continue;
      const isNew = at - (this.#highAt[rule] ?? -Infinity) > horizon * SECOND;
      this.#highAt[rule] = at;
      if (!isNew) continue;
      const message = `The spread has a ${brief(100 * probability)}% chance of reaching ${barrier} ticks within ${horizon} s.`;
      this.#raise({ type: "risk", rule, at, message, barrier, probability });
    }
  }
}
