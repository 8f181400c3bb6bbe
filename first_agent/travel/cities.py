"""The cities of the offline demo. The sights are real; the weather is made up."""

from typing import NamedTuple

from first_agent.support.language import Text

SUNNY, CLOUDY, OVERCAST = Text("Sunny", "晴"), Text("Partly cloudy", "多云"), Text("Overcast", "阴")
RAIN, SNOW, FOG = Text("Light rain", "小雨"), Text("Light snow", "小雪"), Text("Fog", "雾")


class City(NamedTuple):
    name: Text
    sky: Text
    temperature: int
    indoors: Text  # names, separated by |
    outdoors: Text
    later_sky: Text = CLOUDY

    def sky_on(self, days_ahead: int) -> Text:
        return self.later_sky if days_ahead % 3 else self.sky

    def range_on(self, days_ahead: int) -> tuple[int, int]:
        """The high and the low."""
        above, below = ((2, 5), (4, 3), (1, 6))[days_ahead % 3]
        return self.temperature + above, self.temperature - below


CITIES = (
    City(Text("Shanghai", "上海"), RAIN, 22, Text("Shanghai Museum|the Natural History Museum|China Art Museum", "上海博物馆|自然博物馆|中华艺术宫"), Text("the Bund|Yu Garden", "外滩|豫园")),
    City(Text("Beijing", "北京"), SUNNY, 18, Text("the National Museum|the Capital Museum", "国家博物馆|首都博物馆"), Text("the Summer Palace|Jingshan Park", "颐和园|景山公园"), RAIN),
    City(Text("Guangzhou", "广州"), CLOUDY, 28, Text("Guangdong Museum|the Nanyue King Museum", "广东省博物馆|南越王博物院"), Text("Baiyun Mountain|Shamian Island", "白云山|沙面岛"), RAIN),
    City(Text("Shenzhen", "深圳"), SUNNY, 29, Text("Shenzhen Museum|Guan Shanyue Art Museum", "深圳博物馆|关山月美术馆"), Text("Lianhuashan Park|Dameisha Beach", "莲花山公园|大梅沙海滨公园")),
    City(Text("Hangzhou", "杭州"), CLOUDY, 21, Text("the National Silk Museum|Liangzhu Museum", "中国丝绸博物馆|良渚博物院"), Text("West Lake|Xixi Wetland", "西湖|西溪湿地"), SUNNY),
    City(Text("Chengdu", "成都"), OVERCAST, 19, Text("Sichuan Museum|Chengdu Museum", "四川博物院|成都博物馆"), Text("the Panda Base|People's Park", "大熊猫基地|人民公园"), RAIN),
    City(Text("Xi'an", "西安"), SUNNY, 16, Text("Shaanxi History Museum|Beilin Museum", "陕西历史博物馆|碑林博物馆"), Text("the City Wall|the Giant Wild Goose Pagoda", "西安城墙|大雁塔")),
    City(Text("Nanjing", "南京"), OVERCAST, 17, Text("Nanjing Museum|the Six Dynasties Museum", "南京博物院|六朝博物馆"), Text("Xuanwu Lake|the Ming Xiaoling", "玄武湖|明孝陵"), RAIN),
    City(Text("Harbin", "哈尔滨"), SNOW, -12, Text("Heilongjiang Museum|Harbin Grand Theatre", "黑龙江省博物馆|哈尔滨大剧院"), Text("Central Street|Sun Island", "中央大街|太阳岛"), SUNNY),
    City(Text("London", "伦敦"), FOG, 9, Text("the British Museum|Tate Modern", "大英博物馆|泰特现代美术馆"), Text("Hyde Park|Kew Gardens", "海德公园|邱园"), RAIN),
    City(Text("Paris", "巴黎"), RAIN, 13, Text("the Louvre|the Orsay Museum", "卢浮宫|奥赛博物馆"), Text("the Eiffel Tower|the Luxembourg Gardens", "埃菲尔铁塔|卢森堡公园"), SUNNY),
    City(Text("Tokyo", "东京"), SUNNY, 20, Text("Tokyo National Museum|Mori Art Museum", "东京国立博物馆|森美术馆"), Text("Ueno Park|Meiji Shrine", "上野公园|明治神宫")),
)  # fmt: skip
